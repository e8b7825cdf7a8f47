#include "record/receiver.hpp"

#include "base/json.hpp"

namespace framescope::record {
namespace {

using capture::Value;

Error badBatch(std::string_view what) {
  return browserError("the page sent {}. It may have replaced built-in functions that the probe needs", what);
}

}  // namespace

void Receiver::addBatch(ByteView data, std::string_view index) {
  bytesReceived_ += data.size();
  try {
    const Json batch = Json::parse(index);
    ByteView rest = data;
    for (const Json& piece : batch.at("pieces")) {
      const size_t size = piece.at(1);
      if (size > rest.size()) throw badBatch("fewer bytes than it announced");
      blobs_[piece.at(0)].push_back(writer_.addPiece(rest.first(size)));
      rest = rest.subspan(size);
    }
    for (const Json& call : batch.at("calls")) addCall(call);
  } catch (const Json::exception& exception) {
    throw badBatch(fmt::format("calls that cannot be read ({})", exception.what()));
  }
}

void Receiver::addCall(const Json& json) {
  const auto section = json.at(0).get<capture::Section>();
  const std::optional<capture::Op> op = capture::opNamed(json.at(1).get_ref<const std::string&>());
  if (!op || section > capture::Section::Results) throw badBatch("an unknown call");
  capture::Call call{*op, json.at(2).get<capture::ObjectId>(), {}, json.at(3).get<capture::ObjectId>()};
  call.stack = json.at(5);
  for (const Json& argument : json.at(4)) call.args.push_back(valueFrom(argument, 1));
  writer_.add(section, call);
}

Value Receiver::valueFrom(const Json& json, size_t depth) {
  if (depth > capture::kMostDepth) throw badBatch("an argument that nests too deep");
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_array()) {
    capture::Array array;
    for (const Json& element : json) array.push_back(valueFrom(element, depth + 1));
    return array;
  }
  if (!json.is_object()) return {};
  if (const auto object = json.find("$object"); object != json.end()) return object->get<capture::ObjectId>();
  if (const auto blob = json.find("$blob"); blob != json.end()) {
    auto entry = blobs_.extract(blob->get<uint64_t>());
    return capture::Writer::storedBlob(entry ? std::move(entry.mapped()) : capture::PieceList{});
  }
  capture::Dict dict;
  for (const auto& [key, member] : json.items()) dict.emplace_back(key, valueFrom(member, depth + 1));
  return dict;
}

}  // namespace framescope::record
