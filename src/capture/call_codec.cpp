#include "capture/call_codec.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace framescope::capture {
namespace {

enum class Tag : uint8_t { Null, False, True, Whole, Number, String, Object, Blob, Array, Dict };

/// In place of a call's name: the number of the next call's stack follows.
constexpr std::string_view kStackMark = "@";

}  // namespace

void IdHistory::beginCall(Op op) {
  op_ = static_cast<size_t>(op);
  if (op_ >= last_.size()) last_.resize(op_ + 1);
  place_ = 0;
}

uint32_t& IdHistory::next() { return last_[op_][std::min(place_++, kPlaces - 1)]; }

uint64_t IdHistory::encode(uint32_t id) {
  const uint32_t step = id - std::exchange(next(), id);
  return (step << 1) ^ (0U - (step >> 31));
}

uint32_t IdHistory::decode(uint64_t step) {
  const auto zigzag = static_cast<uint32_t>(step);
  return next() += (zigzag >> 1) ^ (0U - (zigzag & 1));
}

CallEncoder::CallEncoder(Section section, StoreBlob storeBlob)
    : storeBlob_(std::move(storeBlob)), out_{static_cast<uint8_t>(section)} {}

void CallEncoder::add(const Call& call) {
  if (call.stack) {
    putString(kStackMark);
    putVarint(out_, call.stack);
  }
  putString(nameOf(call.op));
  ids_.beginCall(call.op);
  putVarint(out_, ids_.encode(numberOf(call.self)));
  putVarint(out_, ids_.encode(numberOf(call.result)));
  putVarint(out_, call.args.size());
  for (const Value& argument : call.args) putValue(argument, 1);
}

void CallEncoder::putString(std::string_view text) {
  if (const auto known = strings_.find(text); known != strings_.end()) return putVarint(out_, known->second);
  strings_.emplace(text, strings_.size() + 1);
  putVarint(out_, 0);
  putVarint(out_, text.size());
  out_.insert(out_.end(), text.begin(), text.end());
}

void CallEncoder::putNumber(double number) {
  const bool whole = !std::signbit(number) && number < 0x1p53 && number == std::floor(number);
  out_.push_back(static_cast<uint8_t>(whole ? Tag::Whole : Tag::Number));
  if (whole) return putVarint(out_, static_cast<uint64_t>(number));
  out_.resize(out_.size() + sizeof number);
  std::memcpy(&out_[out_.size() - sizeof number], &number, sizeof number);
}

void CallEncoder::putValue(const Value& value, size_t depth) {
  if (depth > kMostDepth)
    throw inputError("an argument nests more than {} deep, which a capture cannot hold", kMostDepth);
  const auto put = [&](Tag tag) { out_.push_back(static_cast<uint8_t>(tag)); };
  if (const auto* flag = value.getIf<bool>()) {
    put(*flag ? Tag::True : Tag::False);
  } else if (const auto* number = value.getIf<double>()) {
    putNumber(*number);
  } else if (const auto* text = value.getIf<std::string>()) {
    put(Tag::String);
    putString(*text);
  } else if (const auto* id = value.getIf<ObjectId>()) {
    put(Tag::Object);
    putVarint(out_, ids_.encode(numberOf(*id)));
  } else if (const auto* blob = value.getIf<Blob>()) {
    const PieceList pieces = storeBlob_(*blob);
    put(Tag::Blob);
    putVarint(out_, pieces.size());
    for (const uint32_t piece : pieces) putVarint(out_, ids_.encode(piece));
  } else if (const auto* array = value.getIf<Array>()) {
    put(Tag::Array);
    putVarint(out_, array->size());
    for (const Value& element : *array) putValue(element, depth + 1);
  } else if (const auto* dict = value.getIf<Dict>()) {
    put(Tag::Dict);
    putVarint(out_, dict->size());
    for (const auto& [key, member] : *dict) {
      putString(key);
      putValue(member, depth + 1);
    }
  } else {
    put(Tag::Null);
  }
}

CallDecoder::CallDecoder(ByteView chunk, FindBlob findBlob, uint64_t& budget)
    : in_(chunk), findBlob_(std::move(findBlob)), budget_(budget) {
  section_ = static_cast<Section>(take(1)[0]);
  if (section_ > Section::Results) throw Damage("some calls are in an unknown section");
}

Call CallDecoder::next() {
  spend(sizeof(Call));
  std::string_view name = takeString();
  uint32_t stack = 0;
  if (name == kStackMark) {
    stack = static_cast<uint32_t>(takeVarint(in_));
    name = takeString();
  }
  const std::optional<Op> op = opNamed(name);
  if (!op) throw inputError("it calls '{}', which this version does not know. Update framescope", name.substr(0, 60));
  Call call{.op = *op, .stack = stack};
  ids_.beginCall(call.op);
  call.self = ObjectId{ids_.decode(takeVarint(in_))};
  call.result = ObjectId{ids_.decode(takeVarint(in_))};
  call.args = takeArray(0);
  return call;
}

ByteView CallDecoder::take(uint64_t size) {
  if (size > in_.size()) throw Damage("a value runs past the end of its chunk");
  return std::exchange(in_, in_.subspan(size)).first(size);
}

uint64_t CallDecoder::takeCount(size_t bytesEach) {
  const uint64_t count = takeVarint(in_);
  if (count > in_.size()) throw Damage("a list runs past the end of its chunk");
  spend(count * bytesEach);
  return count;
}

void CallDecoder::spend(uint64_t bytes) {
  if (bytes > budget_) {
    throw inputError("its calls would take over {} GiB of memory, the limit. Capture fewer frames",
                     kMostDecodedBytes >> 30);
  }
  budget_ -= bytes;
}

std::string_view CallDecoder::takeString() {
  const uint64_t number = takeVarint(in_);
  if (number > strings_.size()) throw Damage("a call uses text that is not in its chunk");
  if (number > 0) return strings_[number - 1];
  spend(sizeof(std::string_view));
  return strings_.emplace_back(asText(take(takeVarint(in_))));
}

Array CallDecoder::takeArray(size_t depth) {
  Array array(takeCount(sizeof(Value)));
  for (Value& element : array) element = takeValue(depth + 1);
  return array;
}

Value CallDecoder::takeValue(size_t depth) {
  if (depth > kMostDepth) throw Damage(fmt::format("an argument nests more than {} deep, the limit", kMostDepth));
  const auto copyOfString = [&] {
    const std::string_view text = takeString();
    spend(text.size());
    return std::string(text);
  };
  switch (static_cast<Tag>(take(1)[0])) {
    case Tag::Null:
      return {};
    case Tag::False:
      return false;
    case Tag::True:
      return true;
    case Tag::Whole:
      return takeVarint(in_);
    case Tag::Number: {
      double number = 0;
      std::memcpy(&number, take(sizeof number).data(), sizeof number);
      if (!std::isfinite(number)) throw Damage("an argument is not a finite number");
      return number;
    }
    case Tag::String:
      return copyOfString();
    case Tag::Object:
      return ObjectId{ids_.decode(takeVarint(in_))};
    case Tag::Blob: {
      constexpr size_t kSourceBytes = 96;
      spend(kSourceBytes);
      PieceList pieces(takeCount(sizeof(uint32_t)));
      for (uint32_t& piece : pieces) piece = ids_.decode(takeVarint(in_));
      return findBlob_(std::move(pieces));
    }
    case Tag::Array:
      return takeArray(depth);
    case Tag::Dict: {
      Dict dict(takeCount(sizeof(Dict::value_type)));
      for (auto& [key, member] : dict) {
        key = copyOfString();
        member = takeValue(depth + 1);
      }
      return dict;
    }
  }
  throw Damage("an argument is of an unknown type");
}

}  // namespace framescope::capture
