#pragma once

#include <string>
#include <vector>

#include "capture/call.hpp"
#include "capture/conditions.hpp"
#include "capture/origins.hpp"

namespace framescope::capture {

struct Note {
  std::string text;
  /// Whether a replay lacks something because of it.
  bool gap = false;

  friend bool operator==(const Note&, const Note&) = default;
};

struct Metadata {
  std::string api = "webgpu";
  /// The program that wrote the file, with its version.
  std::string writer;
  std::string url;
  std::string browser;
  std::string adapter;
  bool softwareAdapter = false;
  /// The page's number for the first captured frame.
  uint64_t firstFrame = 0;
  std::vector<Note> notes;
  Conditions conditions;

  friend bool operator==(const Metadata&, const Metadata&) = default;
};

/// The three lists of calls in a file.
enum class Section : uint8_t { Setup, Frame, Results };

struct Capture {
  Metadata metadata;
  CallStream stream;
  /// `contents` steps with what the page's own run left in the resources that it wrote.
  Calls results;
  /// The file ends early, so the lists hold only what was whole.
  bool cutOff = false;
  /// Only in a capture made with --stacks.
  std::vector<Stack> stacks;
  /// Only in one that `profile` saved: what it saw of the running page, as timeline::savedText.
  std::string timeline;
  Origins origins;

  /// Whether a replay has all that the page's frames had.
  bool complete() const {
    for (const Note& note : metadata.notes) {
      if (note.gap) return false;
    }
    return !cutOff;
  }
};

}  // namespace framescope::capture
