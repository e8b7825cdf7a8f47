#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.hpp"
#include "capture/capture.hpp"

// What was seen of a running page, before any judgement. Times are milliseconds on the clock of performance.now() in
// the document or worker that uses the GPU. web/probe/timeline gathers most of it.
namespace framescope::timeline {

using Place = capture::StackFrame;

/// What the page did until the end of a frame or, while it presents none, of a submit.
struct Row {
  double endMs = 0;
  bool presented = false;
  /// Of its last submit; see findUnit.
  uint32_t signature = 0;
  /// How many animation ticks came, and the time between the last two.
  double ticks = 0;
  double tickMs = 0;
  /// Whether the page had asked for a tick or a result when the row before ended, and so did not mean to pause.
  bool expected = false;
  double callbackMs = 0;
  double submits = 0;
  double uploads = 0;
  double uploadBytes = 0;
  double blockedMs = 0;
  /// Waits for the GPU's results, during which nothing was submitted and after which more was.
  double trips = 0;
  double tripMs = 0;
  /// Objects of every kind, and of those the pipelines and linked programs.
  double made = 0;
  double compiles = 0;
  /// For how long script ran while a WebGL timer did, which the GPU may have spent waiting.
  double drawingMs = 0;
};

/// An index into Recording::sites, or negative for none.
using SiteId = int;

/// A place from which a call is made, with its totals while the page was watched.
struct Site {
  std::string call;
  std::string label;
  capture::Stack stack;
  double calls = 0;
  double ms = 0;
  double bytes = 0;
};

/// A compile, a large upload or a long wait.
struct Mark {
  double atMs = 0;
  SiteId site = -1;
  double bytes = 0;
  double ms = 0;
};

/// The objects of one site that were neither destroyed nor collected.
struct Survivors {
  SiteId site = -1;
  /// How many there were before the watch and after it.
  double before = 0;
  double now = 0;
  /// Of those made during the watch, and how many were made in each quarter of it.
  double bytes = 0;
  std::array<double, 4> quarters{};
};

struct PageError {
  /// "validation", "shader", "link", "gl", "lost", "exception", or "caught" for one that an error scope took.
  std::string kind;
  std::string message;
  double atMs = 0;
  double count = 1;
  SiteId site = -1;
};

/// Draws of one pass with the same pipeline, geometry and textures.
struct DrawGroup {
  std::string name;
  int64_t pipeline = 0;
  double draws = 0;
  /// Of each.
  double vertices = 0;
  SiteId site = -1;
  /// Only under WebGL: the time of them all, and the size of their viewport.
  double gpuMs = 0;
  double pixels = 0;
  /// Of the first of them: an index into Census::subjects, or negative.
  int subject = -1;
};

/// The draws of one of an engine's objects, with one material and in one role.
struct SubjectTally {
  capture::Subject subject;
  /// Where the object was added.
  SiteId site = -1;
  double draws = 0;
  /// Only under WebGL.
  double gpuMs = 0;
};

struct UploadTally {
  SiteId site = -1;
  double calls = 0;
  double bytes = 0;
  double unchanged = 0;
};

/// A WebGPU render pass. Its hash is of all its commands and of the objects that they name.
struct PassTally {
  int64_t row = 0;
  int64_t hash = 0;
  double draws = 0;
};

/// Totals over a few rows after the watch.
struct Census {
  double rows = 0;
  std::vector<DrawGroup> groups;
  std::vector<UploadTally> uploads;
  std::vector<PassTally> passes;
  SiteId submitSite = -1;
  /// Only under WebGL.
  double triangles = 0;
  std::vector<SubjectTally> subjects;
};

/// A function under one chain of callers. One of the browser's own has no line.
struct CallNode {
  /// An earlier node, or negative for the root.
  int parent = -1;
  Place place;
};

/// The sampled profile of one thread.
struct Thread {
  std::string name;
  /// Whether it is the one that uses the GPU.
  bool leads = false;
  std::vector<CallNode> nodes;
  /// Each sample's node and time. It lasts until the next.
  std::vector<uint32_t> samples;
  std::vector<double> atMs;
};

struct Span {
  double startMs = 0;
  double ms = 0;
};

struct Recording {
  std::string url;
  std::string api;
  std::string adapter;
  bool softwareAdapter = false;
  /// The watch. Rows before it are the page's start-up, and those after it were slowed by closer looks.
  double fromMs = 0;
  double toMs = 0;
  std::vector<Row> rows;
  /// The end of a row, and its GPU time.
  std::vector<std::array<double, 2>> gpu;
  std::vector<Site> sites;
  std::vector<Mark> marks;
  std::vector<Survivors> survivors;
  std::vector<PageError> errors;
  Census census;
  std::vector<Thread> threads;
  /// From the browser's trace: its compiles during the watch; and the processor time in which it took the page's
  /// calls, during `callsTraced`.
  std::vector<Span> compiles;
  std::vector<Span> calls;
  Span callsTraced;
  /// A sentence for each thing that could not be measured.
  std::vector<std::string> unknown;
  /// Such as "three.js". Empty if none was recognised.
  std::string engine;

  const Site* findSite(SiteId id) const;
  const SubjectTally* subjectOf(const DrawGroup& group) const;
};

/// These read what the probe sends. They throw Json::exception for another shape; a member that is missing stays as it
/// is.
Row readRow(const Json& numbers);
void readInto(const Json& json, Recording& recording);

/// The form that a capture holds, and the reverse, which gives nothing for text that is no such thing.
std::string savedText(const Recording& recording);
std::optional<Recording> readSaved(std::string_view text);

}  // namespace framescope::timeline
