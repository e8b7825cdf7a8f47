#pragma once

#include <map>
#include <vector>

#include "frame/names.hpp"

namespace framescope::frame {

enum class Use {
  Binding,
  Vertices,
  Indices,
  Indirect,
  Attachment,
  Resolve,
  CopySource,
  CopyDestination,
  Upload,
  Read,
  DepthTest,
  QueryResolve
};

struct ResourceUse {
  /// 0 for an upload, a query resolve or a mapping, which are no events.
  EventId event = 0;
  /// Indices into the frame: the call, and the end of a pass (else the same).
  uint32_t call = 0;
  uint32_t end = 0;
  Use use = Use::Binding;
  bool reads = false;
  bool writes = false;
};

/// Who reads and writes each buffer and texture, in order. A binding counts only if a shader uses it, and an attachment
/// counts for its pass and not for each draw.
class ResourceUses {
 public:
  /// Those of one call are joined.
  void add(ObjectId resource, const ResourceUse& use);

  const std::vector<ResourceUse>& of(ObjectId resource) const;
  /// The fewest of the frame's first calls that leave the resource as the first `calls` do.
  uint32_t settledAt(ObjectId resource, uint32_t calls) const;
  /// Whether more than uploads write it in the first `calls` calls.
  bool writtenByGpu(ObjectId resource, uint32_t calls) const;

 private:
  std::map<ObjectId, std::vector<ResourceUse>> uses_;
};

}  // namespace framescope::frame
