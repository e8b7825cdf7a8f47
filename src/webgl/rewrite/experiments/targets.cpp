// The experiments that change what a frame draws to.
#include <cmath>

#include "base/error.hpp"
#include "frame/resample.hpp"
#include "shader/glsl/profile/cut.hpp"
#include "webgl/rewrite/experiments/experiment.hpp"
#include "webgl/rewrite/images.hpp"
#include "webgl/rewrite/programs.hpp"

namespace framescope::webgl {
namespace {

/// Targets that can only change together.
class TargetGroups {
 public:
  enum Link : uint8_t { kAttachments = 1, kBlits = 2 };

  TargetGroups(const Subject& subject, uint8_t links) : subject_(subject) {
    walk(subject.scene, [&](const Call& call, const State& state) {
      const std::vector<Access> accesses = accessesOf(state, call);
      const bool isBlit = call.op == Op::glBlitFramebuffer;
      for (const Enum target : {GL_DRAW_FRAMEBUFFER, GL_READ_FRAMEBUFFER}) {
        const bool isUsed = isBlit || (call.op == Op::glBeginPass && target == GL_DRAW_FRAMEBUFFER);
        if (isUsed) addFramebuffer(state.findFramebuffer(call.self, target), links);
      }
      for (const Access& access : accesses) {
        if (isBlit && links & kBlits && access.aspects == accesses[0].aspects)
          link(access.resource, accesses[0].resource);
        const bool isRemade = access.use == Use::Upload && call.op != Op::glClearCanvas;
        if (isRemade) blocked_[access.resource] = "is uploaded to or resized in the frame";
        if (isCopy(call.op) && !isBlit && call.op != Op::glReadPixels && call.op != Op::glGenerateMipmap)
          blocked_[access.resource] = "is copied to or from a texture";
      }
    });
    for (const ObjectId id : subject.shapeGeometry) blocked_[id] = "is read by a vertex shader";
  }

  /// `obstacle` is asked of each target that has a level.
  void settle(const std::function<std::string(ObjectId, const Surface&)>& obstacleTo) {
    std::set<ObjectId> chosen;
    for (const Subject::Draw& draw : subject_.draws) {
      for (const ObjectId id : draw.chosen ? subject_.passes.at(draw.pass) : std::vector<ObjectId>{})
        chosen.insert(leaderOf(id));
    }
    for (const auto& [id, parent] : parents_) {
      const Surface& surface = subject_.scene.start.surface(id);
      std::string reason = surface.base() ? obstacleTo(id, surface) : "is made in the frame";
      if (reason.empty() && blocked_.contains(id)) reason = blocked_[id];
      if (reason.empty() && !chosen.contains(leaderOf(id))) reason = "has none of the draws that are changed";
      if (!reason.empty()) obstacles_.try_emplace(leaderOf(id), subject_.nameOf(id) + " " + reason);
    }
  }

  std::string obstacle(ObjectId id) const {
    return obstacles_.contains(leaderOf(id)) ? obstacles_.at(leaderOf(id)) : "";
  }
  bool changes(ObjectId id) const { return parents_.contains(id) && !obstacles_.contains(leaderOf(id)); }

  /// Changes each that can be, and says so of its passes.
  Variant apply(const std::function<void(State&, ObjectId, Surface&)>& change) const {
    Variant variant{subject_.scene};
    for (const auto& [id, parent] : parents_) {
      if (changes(id)) change(variant.scene.start, id, variant.scene.start.surfaces.at(id));
    }
    for (const auto& [pass, attached] : subject_.passes) {
      const auto changed = std::ranges::find_if(attached, [&](ObjectId id) { return changes(id); });
      variant.effects[pass] = changed != attached.end()
                                  ? Effect::on(subject_.nameOf(*changed))
                                  : Effect::skipped(attached.empty() ? "draws to nothing" : obstacle(attached[0]));
    }
    return variant;
  }

  /// A read into the page's memory that no longer fits is dropped.
  bool isDropped(const State& state, const Call& call) const {
    const std::vector<Access> accesses = call.op == Op::glReadPixels ? accessesOf(state, call) : std::vector<Access>{};
    return !accesses.empty() && changes(accesses[0].resource);
  }

 private:
  ObjectId leaderOf(ObjectId id) const {
    while (parents_.contains(id) && parents_.at(id) != id) id = parents_.at(id);
    return id;
  }

  void link(ObjectId one, ObjectId other) {
    for (const ObjectId id : {one, other}) parents_.try_emplace(id, id);
    const ObjectId leader = leaderOf(other);
    parents_[leaderOf(one)] = leader;
  }

  void addFramebuffer(const Framebuffer* framebuffer, uint8_t links) {
    if (!framebuffer) return;
    for (const auto& [point, attachment] : framebuffer->attachments)
      link(attachment.surface,
           links & kAttachments ? framebuffer->attachments.begin()->second.surface : attachment.surface);
  }

  const Subject& subject_;
  std::map<ObjectId, ObjectId> parents_;
  std::map<ObjectId, std::string> blocked_;
  std::map<ObjectId, std::string> obstacles_;
};

void halveSurface(State& state, ObjectId id, Surface& surface) {
  for (auto& [place, level] : surface.levels) level.size = levelSize(level.size, 1);
  const auto [size, format] = *surface.base();
  // Depth and integers have no mean.
  if (format->depthOrStencil() || format->integer()) surface.contents.clear();
  for (Call& step : surface.contents) {
    TextureRegion region = TextureRegion::from(step.arg(0));
    const Bytes texels = step.arg(1).blob().read();
    if (texels.size() != uint64_t{region.size.width} * region.size.height * storedFormat(*format).blockBytes)
      throw inputError("the capture is damaged: some contents do not fit their texture");
    step.editArg(1) = Blob(resample(storedFormat(*format), texels, region.size, size));
    region.size = {size.width, size.height};
    step.editArg(0) = region.toValue();
  }
  Context& context = state.contexts.at(surface.context);
  if (id != context.colour) return;
  context.descriptor.at("width") = size.width;
  context.descriptor.at("height") = size.height;
}

Array halvedBox(const Array& box) {
  const auto half = [&](size_t start) { return std::floor(intIn(box[start]) / 2.0); };
  const auto length = [&](size_t start) {
    return std::max(1.0, std::floor((intIn(box[start]) + numberIn(box[start + 2])) / 2) - half(start));
  };
  return {half(0), half(1), length(0), length(1)};
}

void setSamples(State& state, Surface& surface, uint32_t samples) {
  surface.samples = samples;
  if (!surface.ofCanvas) return;
  Value& descriptor = state.contexts.at(surface.context).descriptor;
  descriptor.at("attributes").at("antialias") = samples > 1;
  descriptor.at("samples") = samples;
}

/// The format with the same channels and half the bits in each, or null.
const Format* narrowerFormat(const Format& format) {
  if (format.code == GL_RGBA && format.type == ChannelType::Float)
    return formatOf(GL_RGBA, format.uploadType == GL_FLOAT ? GL_HALF_FLOAT_OES : GL_UNSIGNED_BYTE);
  static const std::map<Enum, Enum> kNarrower{{GL_RGBA32F, GL_RGBA16F}, {GL_RG32F, GL_RG16F}, {GL_R32F, GL_R16F},
                                              {GL_RGBA16F, GL_RGBA8},   {GL_RG16F, GL_RG8},   {GL_R16F, GL_R8}};
  const Enum* code = findIn(kNarrower, format.code);
  return code ? formatOf(*code) : nullptr;
}

}  // namespace

Variant resolutionHalf(const Subject& subject) {
  TargetGroups groups(subject, TargetGroups::kAttachments | TargetGroups::kBlits);
  groups.settle([](ObjectId, const Surface& surface) {
    const Extent size = surface.base()->size;
    return surface.levelCount() > 1          ? "has mipmaps"
           : surface.target == GL_TEXTURE_3D ? "is 3D"
           : levelSize(size, 1) == size      ? "is a single pixel"
                                             : "";
  });
  Variant variant = groups.apply(halveSurface);
  std::map<ObjectId, Sources> byProgram;
  std::map<EventId, Sources> adapted;
  for (const Subject::Draw& draw : subject.draws) {
    if (!variant.effects[draw.pass].applies) continue;
    const Sources original = Sources::of(subject.scene.start.programs.at(draw.program));
    const auto [entry, isNew] = byProgram.try_emplace(draw.program, original);
    for (const Stage stage : kStages) {
      const glsl::Module& module = subject.shaderOf(draw, stage);
      if (isNew && module.valid()) entry->second[stage] = forHalfResolution(module).value_or(original[stage]);
    }
    if (entry->second != original) adapted[draw.event] = entry->second;
  }
  const Scene halved = rewritten(variant.scene, [&](Writer& out, Call call) {
    if (groups.isDropped(out.state(), call)) return;
    const bool isBlit = call.op == Op::glBlitFramebuffer;
    const Framebuffer* target =
        isDraw(call.op) || isClear(call.op) || isBlit ? out.state().findFramebuffer(out.context) : nullptr;
    if (!target || target->attachments.empty() || !groups.changes(target->attachments.begin()->second.surface))
      return out.add(call);
    for (size_t corner = 0; isBlit && corner < 8; ++corner) call.editArg(corner) = intIn(call.arg(corner)) / 2;
    out.aside([&] {
      for (const Op op : {Op::glViewport, Op::glScissor}) out.gl(op, halvedBox(out.settings()(op)));
      out.add(call);
    });
  });
  variant.scene = withShaders(halved, adapted);
  return variant;
}

Variant msaaOff(const Subject& subject) {
  TargetGroups groups(subject, TargetGroups::kAttachments);
  groups.settle([](ObjectId, const Surface& surface) { return surface.samples > 1 ? "" : "is not multisampled"; });
  return groups.apply([](State& state, ObjectId, Surface& surface) { setSamples(state, surface, 1); });
}

Variant msaa4x(const Subject& subject) {
  TargetGroups groups(subject, TargetGroups::kAttachments | TargetGroups::kBlits);
  groups.settle([](ObjectId, const Surface& surface) {
    return surface.samples > 1 ? "is multisampled already"
           : surface.ofCanvas  ? ""
                               : "is no canvas, so it would need a renderbuffer and a blit";
  });
  return groups.apply([](State& state, ObjectId, Surface& surface) { setSamples(state, surface, 4); });
}

Variant targetNarrow(const Subject& subject) {
  TargetGroups groups(subject, TargetGroups::kBlits);
  groups.settle([](ObjectId, const Surface& surface) {
    const Format& format = *surface.base()->format;
    return narrowerFormat(format) ? "" : fmt::format("is {}, which has no form with half the bits", format.name);
  });
  Variant variant = groups.apply([](State& state, ObjectId, Surface& surface) {
    const Format* narrower = narrowerFormat(*surface.base()->format);
    if (narrower->stored != surface.base()->format->stored) surface.contents.clear();
    for (auto& [place, level] : surface.levels) level.format = narrower;
    Context& context = state.contexts.at(surface.context);
    const std::vector<std::string> extensions = context.extensions();
    const bool filtered = std::ranges::count(extensions, "OES_texture_float_linear") > 0 &&
                          std::ranges::count(extensions, "OES_texture_half_float_linear") == 0;
    if (filtered && context.version() == 1)
      context.descriptor.at("extensions").editElements().emplace_back("OES_texture_half_float_linear");
  });
  for (auto& [pass, effect] : variant.effects) {
    const auto changed = std::ranges::find_if(subject.passes.at(pass), [&](ObjectId id) { return groups.changes(id); });
    if (effect.applies)
      effect.text += fmt::format(" in {}", variant.scene.start.surface(*changed).base()->format->name);
  }
  variant.scene = rewritten(variant.scene, [&](Writer& out, const Call& call) {
    if (!groups.isDropped(out.state(), call)) out.add(call);
  });
  return variant;
}

}  // namespace framescope::webgl
