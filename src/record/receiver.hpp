#pragma once

#include <string_view>
#include <unordered_map>

#include "base/json_fwd.hpp"
#include "capture/writer.hpp"

namespace framescope::record {

/// Puts the probe's batches (web/probe/capture/batches.ts) into a file as they come.
class Receiver {
 public:
  explicit Receiver(capture::Writer& writer) : writer_(writer) {}

  /// Throws Error(BrowserFailed) on a batch that is not as the probe writes them.
  void addBatch(ByteView data, std::string_view index);
  uint64_t bytesReceived() const { return bytesReceived_; }

 private:
  capture::Value valueFrom(const Json& json, size_t depth);
  void addCall(const Json& json);

  capture::Writer& writer_;
  /// The blobs whose call has not come yet.
  std::unordered_map<uint64_t, capture::PieceList> blobs_;
  uint64_t bytesReceived_ = 0;
};

}  // namespace framescope::record
