#pragma once

#include <span>

#include "shader/rewrites/rewrite.hpp"

// A shader that writes down what it does, in records of four floats. Generated text has '$' for a prefix that the
// shader does not use, and calls `$write(record)`, which each language's wrapper declares.
namespace framescope::shader {

using Record = std::array<float, 4>;

/// A scalar, vector or matrix, and the expression that gives it.
struct TracedValue {
  std::string name;
  outline::Type type;
  std::string code;
};

struct TraceSite {
  enum class Kind : uint8_t { Statement, Call, Branch, Round, Return, Discard };
  Kind kind = Kind::Statement;
  uint32_t line = 0;
  std::string function;
  std::vector<TracedValue> values;
};

/// The steps that are written down. All of them run.
struct TracePage {
  uint32_t first = 0;
  uint32_t count = 0;
};

/// Edits to a program's text, and what must be declared for them.
struct Instrumentation {
  TextEdits edits;
  std::string declarations;
  std::vector<TraceSite> sites;
};

/// Two records about the whole invocation, which a wrapper gives after it.
inline constexpr const char* kTraceSummary[] = {"$records, $steps, $notFinite, $nan", "$over, 0.0, 0.0, 0.0"};

/// With `traced` off there are the same declarations, and no steps.
Instrumentation tracingOf(const outline::Program& program, TracePage page, bool traced);

/// Makes `$shown` hold an expression's first three numbers at a line. `widened` turns it into that.
Instrumentation showingOf(const outline::Program& program, uint32_t line, const std::string& widened);

/// An expression for a scalar or vector as one record.
std::string recordOf(const outline::Program& program, uint32_t rows, const std::string& code);

struct TraceStep {
  const TraceSite* site = nullptr;
  /// Of calls, from 0 in the entry point.
  uint32_t depth = 0;
  /// One for each of the site's. A matrix goes by columns.
  std::vector<std::vector<double>> values;
};

/// Stops before a step whose records are not all there.
std::vector<TraceStep> stepsIn(std::span<const Record> records, std::span<const TraceSite> sites);

}  // namespace framescope::shader
