#include "record/capture_origins.hpp"

#include "base/terminal.hpp"
#include "capture/saved_forms.hpp"
#include "record/shader_texts.hpp"
#include "record/stacks.hpp"

namespace framescope::record {
namespace {

class OriginReader {
 public:
  OriginReader(PageScripts& scripts, const Json& table) : scripts_(scripts), shaderTexts_(scripts) {
    for (const Json& text : table.at("stacks")) stacks_.push_back(readStack(text));
    origins.engine = table.at("engine");
    for (const Json& call : table.at("calls")) {
      // An engine's draw comes from the page's one call to render, which says nothing of it.
      const bool hasSubject = call.contains("subject");
      capture::Origin& origin =
          origins.calls.emplace_back(capture::Origin{placeOf(call.at(hasSubject ? "added" : "stack"))});
      if (hasSubject) origin.subject = call["subject"];
    }
    for (const Json& shader : table.at("shaders")) addShader(shader.at("code"), shader.at("generated"));
  }

  capture::Stack wholeStack(const Json& call) {
    capture::Stack stack = stackAt(call.at("stack"));
    for (capture::StackFrame& frame : stack) frame = scripts_.resolveAsInMap(frame);
    return stack;
  }

  capture::Origins origins;

 private:
  const capture::Stack& stackAt(size_t index) const {
    static const capture::Stack none;
    return index < stacks_.size() ? stacks_[index] : none;
  }

  capture::PlaceId idOf(const capture::StackFrame& place) {
    const auto [entry, isNew] = ids_.try_emplace({place.url, place.line, place.column}, origins.places.size());
    if (isNew) origins.places.push_back(place);
    return entry->second;
  }

  capture::PlaceId placeOf(size_t stack) {
    const capture::StackFrame* place = scripts_.usersPlace(stackAt(stack));
    return place ? idOf(*place) : -1;
  }

  void addShader(const std::string& code, const Json& generated) {
    std::map<uint32_t, capture::ShaderLine> lines;
    for (const Json& each : generated) {
      capture::ShaderLine line{each.at("line"), -1, each.at("feature")};
      for (const Json& stack : each.at("stacks")) line.place = line.place < 0 ? placeOf(stack) : line.place;
      if (line.place >= 0 || !line.feature.empty()) lines[line.line] = line;
    }
    for (const auto& [line, place] : shaderTexts_.find(code)) lines[line] = {line, idOf(place)};
    auto& known = origins.shaders[hashOf(asBytes(code)).hex()];
    for (const auto& [number, line] : lines) known.push_back(line);
  }

  PageScripts& scripts_;
  ShaderTexts shaderTexts_;
  std::vector<capture::Stack> stacks_;
  std::map<std::tuple<std::string, uint32_t, uint32_t>, capture::PlaceId> ids_;
};

}  // namespace

void writeOrigins(browser::Tab& tab, const browser::Realm& realm, const Json& table, bool withStacks,
                  capture::Writer& writer) {
  PageScripts scripts(tab, realm);
  try {
    OriginReader reader(scripts, table);
    writer.addOrigins(reader.origins);
    std::vector<capture::Stack> stacks;
    for (const Json& call : withStacks ? table["calls"] : Json::array()) stacks.push_back(reader.wholeStack(call));
    writer.addStacks(stacks);
  } catch (const Json::exception&) {
    warn("the page's lines could not be read, so the capture has none. It may have replaced built-in functions");
  }
}

}  // namespace framescope::record
