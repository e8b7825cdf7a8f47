#include "webgpu/model/descriptor_facts.hpp"

#include <fmt/core.h>

#include "base/units.hpp"

namespace framescope::webgpu {
namespace {

/// Each member's name, and its default. An empty default leaves it out.
using Defaults = std::vector<std::pair<std::string_view, std::string_view>>;

void addFact(FactList& facts, std::string_view name, const Value& value, std::string_view fallback) {
  const std::string text = value.isNull() ? std::string(fallback) : valueText(value);
  if (!text.empty()) facts[name] = text;
}

FactList factsOf(const Value& descriptor, const Defaults& members) {
  FactList facts;
  for (const auto& [name, fallback] : members) addFact(facts, name, descriptor[name], fallback);
  return facts;
}

std::string maskText(const Value& mask) { return fmt::format("0x{:X}", mask.u32(UINT32_MAX)); }

std::string stencilText(const Value& face) {
  return fmt::format("{}; pass {}, fail {}, depth fail {}", face["compare"].text("always"), face["passOp"].text("keep"),
                     face["failOp"].text("keep"), face["depthFailOp"].text("keep"));
}

std::string blendText(const Value& component) {
  const std::string_view operation = component["operation"].text("add");
  if (operation == "min" || operation == "max") return fmt::format("{}(src, dst)", operation);
  const std::string source = fmt::format("src × {}", component["srcFactor"].text("one")),
                    destination = fmt::format("dst × {}", component["dstFactor"].text("zero"));
  if (operation == "reverse-subtract") return destination + " − " + source;
  return source + (operation == "add" ? " + " : " − ") + destination;
}

Defaults parametersOf(Op op) {
  switch (op) {
    case Op::draw:
      return {{"vertexCount", ""}, {"instanceCount", "1"}, {"firstVertex", "0"}, {"firstInstance", "0"}};
    case Op::drawIndexed:
      return {
          {"indexCount", ""}, {"instanceCount", "1"}, {"firstIndex", "0"}, {"baseVertex", "0"}, {"firstInstance", "0"}};
    case Op::dispatchWorkgroups:
      return {{"workgroupCountX", ""}, {"workgroupCountY", "1"}, {"workgroupCountZ", "1"}};
    case Op::drawIndirect:
    case Op::drawIndexedIndirect:
    case Op::dispatchWorkgroupsIndirect:
      return {{}, {"indirectOffset", "0"}};
    case Op::multiDrawIndirect:
    case Op::multiDrawIndexedIndirect:
      return {{}, {"indirectOffset", "0"}, {"maxDrawCount", ""}, {}, {"drawCountOffset", ""}};
    case Op::copyBufferToBuffer:
      return {{}, {"sourceOffset", "0"}, {}, {"destinationOffset", "0"}, {"size", "the rest"}};
    case Op::clearBuffer:
      return {{}, {"offset", "0"}, {"size", "the rest"}};
    case Op::copyBufferToTexture:
    case Op::copyTextureToBuffer:
    case Op::copyTextureToTexture:
      return {{"source", ""}, {"destination", ""}, {"copySize", ""}};
    default:
      return {};
  }
}

}  // namespace

std::string valueText(const Value& value) {
  if (const auto* text = value.getIf<std::string>()) return *text;
  if (const auto* flag = value.getIf<bool>()) return *flag ? "true" : "false";
  if (const auto* number = value.getIf<double>()) return numbersText({number, 1});
  std::string text;
  const auto add = [&](std::string_view name, const Value& part) {
    const std::string words = valueText(part);
    if (!words.empty()) text += fmt::format("{}{}{}{}", text.empty() ? "" : ", ", name, name.empty() ? "" : " ", words);
  };
  if (const auto* array = value.getIf<Array>()) {
    for (const Value& element : *array) add("", element);
  } else if (const auto* dict = value.getIf<Dict>()) {
    for (const auto& [name, member] : *dict) add(name, member);
  }
  return text;
}

FactList primitiveFacts(const Value& pipeline) {
  return factsOf(pipeline["primitive"], {{"topology", "triangle-list"},
                                         {"stripIndexFormat", ""},
                                         {"cullMode", "none"},
                                         {"frontFace", "ccw"},
                                         {"unclippedDepth", "false"}});
}

FactList multisampleFacts(const Value& pipeline) {
  FactList facts = factsOf(pipeline["multisample"], {{"count", "1"}, {"alphaToCoverageEnabled", "false"}});
  facts["mask"] = maskText(pipeline["multisample"]["mask"]);
  return facts;
}

FactList depthStencilFacts(const Value& pipeline) {
  const Value& state = pipeline["depthStencil"];

  FactList facts = factsOf(state, {{"format", ""},
                                   {"depthCompare", "always"},
                                   {"depthWriteEnabled", "false"},
                                   {"depthBias", "0"},
                                   {"depthBiasSlopeScale", "0"},
                                   {"depthBiasClamp", "0"}});
  if (!formatNamed(state["format"].text()).stencil) return facts;
  for (const char* face : {"stencilFront", "stencilBack"}) facts[face] = stencilText(state[face]);
  for (const char* mask : {"stencilReadMask", "stencilWriteMask"}) facts[mask] = maskText(state[mask]);
  return facts;
}

FactList blendFacts(const Value& target) {
  std::string written;
  for (uint32_t channel = 0; channel < 4; ++channel) {
    if ((target["writeMask"].u32(15) >> channel) & 1) written += "RGBA"[channel];
  }
  FactList facts{{"writeMask", written.empty() ? "none" : written}};
  if (!target.has("blend")) facts["blend"] = "off";
  for (const auto& [name, component] : target["blend"].members()) facts["blend " + name] = blendText(component);
  return facts;
}

FactList samplerFacts(const Value& sampler) {
  return factsOf(sampler, {{"magFilter", "nearest"},
                           {"minFilter", "nearest"},
                           {"mipmapFilter", "nearest"},
                           {"addressModeU", "clamp-to-edge"},
                           {"addressModeV", "clamp-to-edge"},
                           {"addressModeW", "clamp-to-edge"},
                           {"lodMinClamp", "0"},
                           {"lodMaxClamp", "32"},
                           {"maxAnisotropy", "1"},
                           {"compare", ""}});
}

FactList argumentFacts(const Call& call) {
  FactList facts;
  size_t index = 0;
  for (const auto& [name, fallback] : parametersOf(call.op)) addFact(facts, name, call.arg(index++), fallback);
  return facts;
}

}  // namespace framescope::webgpu
