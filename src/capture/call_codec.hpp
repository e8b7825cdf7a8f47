#pragma once

#include <array>
#include <functional>
#include <map>
#include <vector>

#include "capture/format.hpp"

// The calls of one CALL chunk, to bytes and back. Each chunk starts afresh.
namespace framescope::capture {

/// The numbers of the pieces that make up a blob, in the order in which the file first holds them.
using PieceList = std::vector<uint32_t>;

/// Ids are stored as the step from the id that stood in the same place in the last call of the same name. In a run of
/// similar calls the steps repeat, and compress to almost nothing.
class IdHistory {
 public:
  void beginCall(Op op);
  uint64_t encode(uint32_t id);
  uint32_t decode(uint64_t step);

 private:
  uint32_t& next();

  static constexpr size_t kPlaces = 8;
  std::vector<std::array<uint32_t, kPlaces>> last_;
  size_t op_ = 0;
  size_t place_ = 0;
};

class CallEncoder {
 public:
  using StoreBlob = std::function<PieceList(const Blob&)>;

  CallEncoder(Section section, StoreBlob storeBlob);
  void add(const Call& call);
  const Bytes& bytes() const { return out_; }
  bool empty() const { return out_.size() == 1; }

 private:
  void putString(std::string_view text);
  void putNumber(double number);
  void putValue(const Value& value, size_t depth);

  StoreBlob storeBlob_;
  Bytes out_;
  std::map<std::string, uint64_t, std::less<>> strings_;
  IdHistory ids_;
};

class CallDecoder {
 public:
  using FindBlob = std::function<Blob(PieceList)>;

  /// `budget` is how many more bytes decoded calls may take, and goes down.
  CallDecoder(ByteView chunk, FindBlob findBlob, uint64_t& budget);
  Section section() const { return section_; }
  bool done() const { return in_.empty(); }
  Call next();

 private:
  ByteView take(uint64_t size);
  uint64_t takeCount(size_t bytesEach);
  void spend(uint64_t bytes);
  std::string_view takeString();
  Array takeArray(size_t depth);
  Value takeValue(size_t depth);

  ByteView in_;
  FindBlob findBlob_;
  uint64_t& budget_;
  Section section_ = Section::Setup;
  std::vector<std::string_view> strings_;
  IdHistory ids_;
};

}  // namespace framescope::capture
