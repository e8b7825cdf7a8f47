#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "base/bytes.hpp"

namespace framescope::capture {

/// Bytes that never change, and are cheap to copy. Those of a capture stay in its file until they are read.
class Blob {
 public:
  using PieceHandler = std::function<void(ByteView)>;

  /// Where the bytes are kept.
  class Source {
   public:
    virtual ~Source() = default;
    virtual uint64_t size() const = 0;
    virtual void forEachPiece(const PieceHandler& handle) const = 0;

   private:
    friend class Blob;
    mutable std::optional<Hash> hash_;
  };

  explicit Blob(Bytes bytes = {});
  explicit Blob(std::shared_ptr<const Source> source) : source_(std::move(source)) {}

  uint64_t size() const { return source_->size(); }
  /// In order, in pieces of kPieceBytes and a shorter last one. A piece is valid only during its call.
  void forEachPiece(const PieceHandler& handle) const;
  Bytes read() const;
  /// Equal for equal bytes. Reads them the first time.
  Hash hash() const;
  const Source& source() const { return *source_; }

  friend bool operator==(const Blob& a, const Blob& b) {
    return a.source_ == b.source_ || (a.size() == b.size() && a.hash() == b.hash());
  }

  static constexpr size_t kPieceBytes = size_t{4} << 20;

 private:
  std::shared_ptr<const Source> source_;
};

}  // namespace framescope::capture
