#include "webgpu/model/descriptor_facts.hpp"

#include <fmt/format.h>

#include "base/units.hpp"

namespace framescope::webgpu {
namespace {

/// Each argument's name, and its default. An empty default leaves it out.
using Defaults = std::vector<std::pair<std::string_view, std::string_view>>;

FactList factsOf(std::initializer_list<std::pair<std::string_view, Value>> members) {
  FactList facts;
  for (const auto& [name, value] : members) addFact(facts, name, value);
  return facts;
}

std::string maskText(uint32_t mask) { return fmt::format("0x{:X}", mask); }

std::string stencilText(gpu::StencilFaceState face) {
  return fmt::format("{}; pass {}, fail {}, depth fail {}", face.compare().text(), face.passOp().text(),
                     face.failOp().text(), face.depthFailOp().text());
}

std::string blendText(gpu::BlendComponent component) {
  const auto operation = component.operation();
  if (operation == "min" || operation == "max") return fmt::format("{}(src, dst)", operation.text());
  const std::string source = fmt::format("src × {}", component.srcFactor().text()),
                    destination = fmt::format("dst × {}", component.dstFactor().text());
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

void addFact(FactList& facts, std::string_view name, const Value& value) {
  if (const std::string text = valueText(value); !text.empty()) facts[name] = text;
}

FactList primitiveFacts(gpu::PrimitiveState state) {
  return factsOf({{"topology", state.topology()},
                  {"stripIndexFormat", state.stripIndexFormat()},
                  {"cullMode", state.cullMode()},
                  {"frontFace", state.frontFace()},
                  {"unclippedDepth", state.unclippedDepth()}});
}

FactList multisampleFacts(gpu::MultisampleState state) {
  return factsOf({{"count", state.count()},
                  {"alphaToCoverageEnabled", state.alphaToCoverageEnabled()},
                  {"mask", maskText(state.mask())}});
}

FactList depthStencilFacts(gpu::DepthStencilState state) {
  FactList facts = factsOf({{"format", state.format()},
                            {"depthCompare", state.depthCompare("always")},
                            {"depthWriteEnabled", state.depthWriteEnabled()},
                            {"depthBias", state.depthBias()},
                            {"depthBiasSlopeScale", state.depthBiasSlopeScale()},
                            {"depthBiasClamp", state.depthBiasClamp()}});
  if (!formatNamed(state.format().text()).stencil) return facts;
  addFact(facts, "stencilFront", stencilText(state.stencilFront()));
  addFact(facts, "stencilBack", stencilText(state.stencilBack()));
  addFact(facts, "stencilReadMask", maskText(state.stencilReadMask()));
  addFact(facts, "stencilWriteMask", maskText(state.stencilWriteMask()));
  return facts;
}

FactList blendFacts(gpu::ColorTargetState target) {
  std::string written;
  for (uint32_t channel = 0; channel < 4; ++channel) {
    if ((target.writeMask() >> channel) & 1) written += "RGBA"[channel];
  }
  FactList facts{{"writeMask", written.empty() ? "none" : written}};
  if (!target.hasBlend()) addFact(facts, "blend", "off");
  for (const auto& [name, component] : target.blend().value().members())
    addFact(facts, "blend " + name, blendText(gpu::BlendComponent(component)));
  return facts;
}

FactList samplerFacts(gpu::Sampler sampler) {
  return factsOf({{"magFilter", sampler.magFilter()},
                  {"minFilter", sampler.minFilter()},
                  {"mipmapFilter", sampler.mipmapFilter()},
                  {"addressModeU", sampler.addressModeU()},
                  {"addressModeV", sampler.addressModeV()},
                  {"addressModeW", sampler.addressModeW()},
                  {"lodMinClamp", sampler.lodMinClamp()},
                  {"lodMaxClamp", sampler.lodMaxClamp()},
                  {"maxAnisotropy", sampler.maxAnisotropy()},
                  {"compare", sampler.compare()}});
}

FactList argumentFacts(const Call& call) {
  FactList facts;
  size_t index = 0;
  for (const auto& [name, fallback] : parametersOf(call.op)) {
    const Value& given = call.arg(index++);
    addFact(facts, name, given.isNull() ? Value(fallback) : given);
  }
  return facts;
}

}  // namespace framescope::webgpu
