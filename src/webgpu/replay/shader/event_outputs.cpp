#include "webgpu/replay/shader/event_outputs.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include "frame/pieces.hpp"
#include "frame/texels.hpp"
#include "webgpu/model/access.hpp"

namespace framescope::webgpu {
namespace {

using wgsl::TypeKind;

/// The one scalar that a type is made of, or Void.
TypeKind numberKindOf(const wgsl::Type* type) {
  if (type->element) return numberKindOf(type->element);
  if (type->members.empty()) return type->kind;
  const TypeKind first = numberKindOf(type->members[0].type);
  for (const wgsl::Member& member : type->members.subspan(1)) {
    if (numberKindOf(member.type) != first) return TypeKind::Void;
  }
  return first;
}

std::optional<double> numberAt(const uint8_t* bytes, TypeKind kind) {
  uint32_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  if (kind == TypeKind::F32) return std::bit_cast<float>(word);
  if (kind == TypeKind::I32) return static_cast<int32_t>(word);
  return kind == TypeKind::U32 ? std::optional<double>(word) : std::nullopt;
}

}  // namespace

EventOutputs::EventOutputs(const Model& model, const Event& event, const Shaders& shaders)
    : model_(model), event_(event) {
  std::set<ObjectId> written;
  for (const Event* writer : {&model.event(event.pass), &event}) {
    for (const Access& access : accessesOf(model, *writer)) {
      if (access.writes) written.insert(access.resource);
    }
  }
  for (const ObjectId resource : written) {
    for (Value& region : piecesOf(model, resource)) pieces_.push_back({resource, std::move(region)});
  }

  for (const StageCode& code : shaders.stages) {
    const wgsl::Module module(code.source);
    const wgsl::EntryPoint* entry = module.findEntryPoint(code.stage, code.entryPoint);
    for (const Binding& bound : entry ? model.bindings(event) : std::vector<Binding>{}) {
      for (const wgsl::Binding& declared : entry->bindings) {
        if (declared.group != bound.group || declared.binding != bound.binding ||
            declared.variable->access == wgsl::Access::Read)
          continue;
        const TypeKind kind = numberKindOf(declared.variable->type);
        TypeKind& known = numberKinds_.try_emplace(bound.resource, kind).first->second;
        if (known != kind) known = TypeKind::Void;
      }
    }
  }
}

std::vector<Bytes> EventOutputs::read(Session& session, const Shaders& shaders) const {
  Rerun rerun(model_, event_);
  rerun.run(rerun.program(shaders), {.resolves = true});
  return readAfter(session, rerun.take());
}

std::vector<Bytes> EventOutputs::readAfter(Session& session, CallStream stream) const {
  std::erase_if(stream.frame, [](const Call& call) { return call.op == Op::read; });
  for (const Piece& piece : pieces_) stream.frame.push_back({Op::read, piece.resource, {piece.region}});
  return session.prepare(std::move(stream)).run();
}

std::optional<double> EventOutputs::distance(const Piece& piece, const uint8_t* a, const uint8_t* b) const {
  double largest = 0;
  if (const Texture* texture = model_.findTexture(piece.resource)) {
    const auto layout = TexelLayout::of(*texture, TextureRegion::from(piece.region));
    for (uint32_t offset = 0; offset < layout.blockBytes; offset += layout.blockBytes / texture->samples) {
      const Texel first = decodeTexel(*texture->format, layout, a + offset);
      const Texel second = decodeTexel(*texture->format, layout, b + offset);
      for (size_t channel = 0; channel < first.size(); ++channel)
        largest = std::max(largest, std::abs(first[channel] - second[channel]));
    }
  } else {
    const TypeKind kind = numberKinds_.contains(piece.resource) ? numberKinds_.at(piece.resource) : TypeKind::Void;
    largest = std::abs(numberAt(a, kind).value_or(NAN) - numberAt(b, kind).value_or(NAN));
  }
  return std::isfinite(largest) ? std::optional(largest) : std::nullopt;
}

std::vector<OutputDifference> EventOutputs::compare(const std::vector<Bytes>& before,
                                                    const std::vector<Bytes>& after) const {
  std::vector<OutputDifference> differences;
  for (size_t i = 0; i < pieces_.size(); ++i) {
    const Piece& piece = pieces_[i];
    if (differences.empty() || differences.back().resource != piece.resource) {
      differences.push_back({.resource = piece.resource, .largest = 0, .mean = 0});
    }
    OutputDifference& difference = differences.back();
    const Texture* texture = model_.findTexture(piece.resource);
    const size_t unit = texture ? TexelLayout::of(*texture, TextureRegion::from(piece.region)).blockBytes : 4;
    const size_t size = std::min(before.at(i).size(), after.at(i).size());
    difference.total += size / unit;
    for (size_t offset = 0; offset + unit <= size; offset += unit) {
      if (std::memcmp(&before[i][offset], &after[i][offset], unit) == 0) continue;
      ++difference.differing;
      const std::optional<double> apart = distance(piece, &before[i][offset], &after[i][offset]);
      if (apart && difference.largest && difference.mean) {
        difference.largest = std::max(*difference.largest, *apart);
        *difference.mean += (*apart - *difference.mean) / static_cast<double>(difference.differing);
      } else {
        difference.largest = difference.mean = std::nullopt;
      }
    }
  }
  std::erase_if(differences, [](const OutputDifference& difference) { return difference.differing == 0; });
  return differences;
}

}  // namespace framescope::webgpu
