// Bilinear filtering in place of trilinear or anisotropic.
#include "optimize/frame_changes/proposer.hpp"

namespace framescope::optimize {

void plainerFilters(Proposer& proposer) {
  for (const DrawGroup& group : proposer.byPipeline) {
    proposer
        .propose(group, {"filter-bilinear", group.draws}, 0.2, proposer.model.nameOf(*group.draw),
                 "filter its textures within one mip level")
        .how = proposer.inApi("Give its samplers `mipmapFilter: 'nearest'` and no `maxAnisotropy`.",
                              "Set `TEXTURE_MIN_FILTER` to `LINEAR_MIPMAP_NEAREST`, with no anisotropy.") +
               proposer.inThree("set the texture's minFilter to LinearMipmapNearestFilter, and its anisotropy to 1");
  }
}

}  // namespace framescope::optimize
