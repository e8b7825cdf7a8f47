// Mipmaps for the textures that a draw samples.
#include "optimize/frame_changes/proposer.hpp"

namespace framescope::optimize {

void mipmappedTextures(Proposer& proposer) {
  for (const DrawGroup& group : proposer.byPipeline) {
    proposer
        .propose(group, {"mipmaps", group.draws}, 0.2, proposer.model.nameOf(*group.draw), "give its textures mipmaps")
        .how = proposer.inApi("Make them with a `mipLevelCount`, and fill each level from the one above.",
                              "Call `gl.generateMipmap`, and use a mipmapped `TEXTURE_MIN_FILTER`.") +
               proposer.inThree("set the texture's generateMipmaps, and a mipmapped minFilter");
  }
}

}  // namespace framescope::optimize
