// The experiments that change samplers and sampled textures. docs/analysis.md says what each changes and skips.
#include <gmock/gmock.h>

#include "support/experiment_fixture.hpp"

namespace framescope::webgpu {
namespace {

class TextureExperiments : public test::ExperimentFixture {
 protected:
  /// Draws an image labelled "grass" through a sampler labelled "smooth", as event 2.
  Image drawGrass(const Dict& grassMore = {}, Dict sampler = {}, const Bytes& texel = {10, 200, 30, 255}) {
    const Image grass = image("grass", grassMore);
    if (!texel.empty()) fill(grass, texel);
    sampler.emplace_back("label", "smooth");
    const Array resources{grass.view, make(Op::createSampler, sampler)};
    const Image colour = image("colour");
    pass("main", colour, pipeline("paint", test::kSamplingFragment), resources);
    return grass;
  }
};

TEST_F(TextureExperiments, EachFilteringSetsTheSamplerUnlessItIsSoAlready) {
  drawGrass({}, {{"minFilter", "linear"}, {"magFilter", "linear"}, {"mipmapFilter", "nearest"}, {"maxAnisotropy", 1}});
  EXPECT_EQ(outcome("filter-point"), "\n~ smooth minFilter=nearest magFilter=nearest\n2 applies");
  EXPECT_EQ(outcome("filter-bilinear"), "\n2 is skipped: already filters this way");
  EXPECT_EQ(outcome("filter-trilinear"), "\n~ smooth mipmapFilter=linear\n2 applies");
  EXPECT_EQ(outcome("filter-anisotropic"), "\n~ smooth mipmapFilter=linear maxAnisotropy=16\n2 applies");
}

TEST_F(TextureExperiments, BilinearFilteringSmoothsADefaultSampler) {
  drawGrass();
  EXPECT_EQ(outcome("filter-bilinear"), R"(
~ smooth minFilter=linear magFilter=linear mipmapFilter=nearest maxAnisotropy=1
2 applies)");
}

TEST_F(TextureExperiments, FilteringLeavesASamplerThatCompares) {
  drawGrass({}, {{"compare", "less"}});
  pass("hud", image("overlay"), pipeline("text"));
  EXPECT_EQ(outcome("filter-trilinear"), R"(
2 is skipped: samples only with depth comparison
4 is skipped: samples no texture)");
}

TEST_F(TextureExperiments, WhatAVertexShaderReadsIsLeftAlone) {
  const char* displaced = R"(
@group(0) @binding(0) var heights: texture_2d<f32>;
@group(0) @binding(1) var how: sampler;
@vertex fn vs() -> @builtin(position) vec4f { return textureSampleLevel(heights, how, vec2f(), 0); })";
  const Array resources{image("heights").view, make(Op::createSampler)};
  pass("main", image("colour"), pipeline("terrain", test::kPlainFragment, {}, {}, displaced), resources);
  EXPECT_EQ(outcome("filter-bilinear"), "\n2 is skipped: a vertex shader uses its sampler");
  EXPECT_EQ(outcome("textures-half"), "\n2 is skipped: 'heights' is read by a vertex shader");
}

TEST_F(TextureExperiments, MipmapsAddAFullChainAndFreeTheSampler) {
  drawGrass({}, {{"lodMaxClamp", 0}});
  EXPECT_EQ(outcome("mipmaps"), R"(
~ grass mipLevelCount=4
~ grass-view baseMipLevel=0 mipLevelCount=4
- contents grass
~ smooth lodMaxClamp=none
+ contents grass 256 bytes
+ contents grass 64 bytes
+ contents grass 16 bytes
+ contents grass 4 bytes
2 applies: 'grass')");
  EXPECT_EQ(variant("mipmaps").stream.setup.back().arg(1).blob().read(), (Bytes{10, 200, 30, 255}));
}

TEST_F(TextureExperiments, SmallerTexturesAreResampled) {
  drawGrass();
  EXPECT_EQ(outcome("textures-half"), R"(
~ grass size=[4 4 1]
~ grass-view baseMipLevel=0 mipLevelCount=1
- contents grass
+ contents grass 64 bytes
2 applies: 'grass')");
  EXPECT_THAT(outcome("textures-quarter"),
              testing::AllOf(testing::HasSubstr("~ grass size=[2 2 1]\n"), testing::HasSubstr("grass 16 bytes\n")));
}

TEST_F(TextureExperiments, ATextureWithMipmapsLosesItsLargestLevelsAndGainsNone) {
  drawGrass({{"mipLevelCount", 4}});
  EXPECT_THAT(outcome("textures-quarter"), testing::StartsWith(R"(
~ grass size=[2 2 1] mipLevelCount=2
~ grass-view baseMipLevel=0 mipLevelCount=2)"));
  EXPECT_EQ(outcome("mipmaps"), "\n2 is skipped: 'grass' already has mipmaps");
}

TEST_F(TextureExperiments, ATextureThatIsLoadedOrDrawnToKeepsItsSize) {
  const Image colour = image("colour");
  const ObjectId copy = pipeline("copy", test::kLoadingFragment);
  pass("main", colour, copy, {image("table").view});
  pass("post", image("screen"), copy, {colour.view});
  for (const char* name : {"mipmaps", "textures-half", "textures-quarter"}) {
    EXPECT_EQ(outcome(name), R"(
2 is skipped: 'table' is read by texel coordinates
4 is skipped: 'colour' is written during the frame)");
  }
}

TEST_F(TextureExperiments, AnOpaqueTextureBecomesBc1WhereTheAdapterReadsThat) {
  drawGrass();
  // Four blocks of 8 bytes. A compressed texture cannot be drawn to, so only TEXTURE_BINDING is left.
  EXPECT_EQ(outcome("textures-bc"), R"(
~ grass format=bc1-rgba-unorm usage=4
~ grass-view baseMipLevel=0 mipLevelCount=1
- contents grass
+ contents grass 32 bytes
2 applies: 'grass')");
  subject().hasBc = false;
  EXPECT_EQ(outcome("textures-bc"), "\n2 is skipped: 'grass' cannot be compressed for an adapter without BC formats");
}

TEST_F(TextureExperiments, ATextureWithAlphaBecomesBc3) {
  drawGrass({}, {}, {10, 200, 30, 128});
  EXPECT_THAT(outcome("textures-bc"),
              testing::AllOf(testing::HasSubstr("format=bc3-rgba-unorm"), testing::HasSubstr("grass 64 bytes\n")));
}

TEST_F(TextureExperiments, ATextureOfPartBlocksIsNotCompressed) {
  drawGrass({{"size", Array{6, 8}}}, {}, {});
  EXPECT_EQ(outcome("textures-bc"), "\n2 is skipped: 'grass' is not a whole number of 4x4 blocks");
}

}  // namespace
}  // namespace framescope::webgpu
