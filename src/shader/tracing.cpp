#include "shader/tracing.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace framescope::shader {
namespace {

using outline::Program;
using Scalar = outline::Type::Scalar;
using SiteKind = TraceSite::Kind;
using StmtKind = outline::Stmt::Kind;

/// A float holds each half of an integer exactly.
constexpr int kHalfOfInteger = 65536;

// With `&&` in place of `&`, a compute shader's loop never ends on SwiftShader.
constexpr std::string_view kWgslTracing = R"(
var<private> $steps = 0.0; var<private> $records = 0.0; var<private> $depth = -1.0; var<private> $over = 0.0;
var<private> $notFinite = 0.0; var<private> $nan = 0.0;
fn $put($record: vec4f) {{
  let $bits = bitcast<vec4u>($record) & vec4u(0x7fffffff);
  if $over != 0.0 {{ return; }}
  if ($notFinite == 0.0) & any($bits >= vec4u(0x7f800000)) {{ $notFinite = $steps; }}
  if ($nan == 0.0) & any($bits > vec4u(0x7f800000)) {{ $nan = $steps; }}
  if ($steps > {0}.0) & ($steps <= {1}.0) {{ $write($record); $records += 1.0; }}
}}
fn $step($site: f32) {{ $steps += 1.0 - $over; $put(vec4f($site, $depth, 0.0, 0.0)); }}
fn $test($site: f32, $holds: bool) -> bool {{ $step($site); $put(vec4f(f32($holds))); return $holds; }}
)";

// A compiler may take `x != x` to be false, but a NaN is still neither under nor over the greatest float.
constexpr std::string_view kGlslTracing = R"(
highp float $steps = 0.0, $depth = -1.0, $over = 0.0, $notFinite = 0.0, $nan = 0.0;
void $put(highp vec4 $record) {{
  bvec4 $under = lessThanEqual(abs($record), vec4(3.4028234e38)), $above = greaterThan(abs($record), vec4(3.4028234e38));
  if ($over != 0.0) return;
  if ($notFinite == 0.0 && !all($under)) $notFinite = $steps;
  if ($nan == 0.0 && any(equal($under, $above))) $nan = $steps;
  if ($steps > {0}.0 && $steps <= {1}.0) {{ $write($record); $records += 1.0; }}
}}
void $step(highp float $site) {{ $steps += 1.0 - $over; $put(vec4($site, $depth, 0.0, 0.0)); }}
bool $test(highp float $site, bool $holds) {{ $step($site); $put(vec4($holds)); return $holds; }}
)";

bool isInteger(const outline::Type& type) { return type.scalar == Scalar::Int || type.scalar == Scalar::Uint; }

void addLeaves(const TracedValue& whole, std::vector<TracedValue>& values) {
  constexpr size_t kMostValuesInStep = 24, kLongestArray = 8;
  if (values.size() >= kMostValuesInStep || whole.name.empty()) return;
  if (whole.type.isNumbers()) return values.push_back(whole);
  const auto add = [&](const std::string& suffix, const outline::Type& type) {
    addLeaves({whole.name + suffix, type, whole.code + suffix}, values);
  };
  for (size_t index = 0; index < whole.type.memberNames.size(); ++index)
    add("." + whole.type.memberNames[index], whole.type.members[index]);
  for (uint32_t index = 0; whole.type.length <= kLongestArray && index < whole.type.length; ++index)
    add(fmt::format("[{}]", index), whole.type.members[0]);
}

class Tracer {
 public:
  Tracer(const Program& program, Instrumentation& result)
      : program_(program), lines_(program.source), result_(result) {}

  void trace(const outline::Function& function) {
    function_ = &function;
    std::vector<TracedValue> given;
    for (const outline::Variable* parameter : function.parameters) addVariable(*parameter, given);
    for (const outline::Variable& variable : program_.ownVariables) {
      if (&function == &program_.entry() && variable.isGlobal && variable.reads > 0 &&
          variable.storage == outline::Variable::Storage::Input)
        addVariable(variable, given);
    }
    const outline::Stmt& body = *function.body;
    insert(body.inside, " $depth += 1.0;" + step(SiteKind::Call, body.inside - 1, given));
    statement(body);
    if (function.result.name.empty() || function.result.name == "void") insert(body.range.end - 1, " $depth -= 1.0; ");
  }

 private:
  void insert(uint32_t offset, std::string text) { result_.edits.push_back({{offset, offset}, std::move(text)}); }

  static void addVariable(const outline::Variable& variable, std::vector<TracedValue>& values) {
    addLeaves({variable.name, variable.type, variable.isPointer ? "(*" + variable.name + ")" : variable.name}, values);
  }

  void addTarget(const outline::Expr& target, std::vector<TracedValue>& values) const {
    const outline::Variable* root = target.root();
    if (root && root->type.isNumbers()) return addVariable(*root, values);
    const std::string code(target.range.of(program_.text));
    std::string name = code;
    std::erase_if(name, [](char letter) { return static_cast<unsigned char>(letter) <= ' '; });
    // It is worked out once more to be read.
    if (effectsOf(target).isPure() && !(target.variable && target.variable->isPointer))
      addLeaves({name, target.type, "(" + code + ")"}, values);
  }

  std::vector<TracedValue> valuesSetBy(const outline::Stmt& stmt) const {
    std::vector<TracedValue> values;
    for (const outline::Variable* variable : stmt.declared) {
      if (program_.isWgsl() ? variable->storage != outline::Variable::Storage::Constant : variable->initial != nullptr)
        addVariable(*variable, values);
    }
    if (stmt.target) addTarget(*stmt.target, values);
    for (const outline::Expr* whole : stmt.expressions()) {
      walk(whole, [&](const outline::Expr& expr) {
        for (const outline::Expr* target : expr.targets) addTarget(*target, values);
      });
    }
    return values;
  }

  size_t addSite(SiteKind kind, uint32_t offset, std::vector<TracedValue> values) {
    const uint32_t line = lines_.lineOf(program_.written({offset, offset + 1}).begin);
    result_.sites.push_back({kind, line, function_->name, std::move(values)});
    return result_.sites.size() - 1;
  }

  std::string step(SiteKind kind, uint32_t offset, const std::vector<TracedValue>& values = {}) {
    std::string code = fmt::format(" $step({}.0);", addSite(kind, offset, values));
    for (const auto& [name, type, own] : values) {
      const auto put = [&, rows = type.rows](const std::string& part) {
        code += fmt::format(" $put({});", recordOf(program_, rows, part));
      };
      const std::string half = fmt::format("{}{}", kHalfOfInteger, type.scalar == Scalar::Uint ? "u" : "");
      if (isInteger(type)) put(fmt::format("{} / {}", own, half));
      if (isInteger(type)) put(fmt::format("{0} - {0} / {1} * {1}", own, half));
      for (uint32_t column = 0; !isInteger(type) && column < type.columns; ++column)
        put(type.columns > 1 ? fmt::format("{}[{}]", own, column) : own);
    }
    return code + " ";
  }

  void returning(const outline::Stmt& stmt) {
    constexpr uint32_t kKeyword = 6;
    const outline::Type& type = function_->result;
    const uint32_t begin = stmt.range.begin;
    if (!stmt.value || type.name.empty() || type.name == "void")
      return around(stmt, step(SiteKind::Return, begin) + "$depth -= 1.0; ", "");
    std::vector<TracedValue> values;
    addLeaves({"return", type, "$result"}, values);
    const bool hasPrecision = type.isNumbers() && type.scalar != Scalar::Bool;
    result_.edits.push_back({{begin, begin + kKeyword},
                             program_.isWgsl()
                                 ? fmt::format("{{ let $result: {} = ", type.name)
                                 : fmt::format("{{ {} {} $result = ", hasPrecision ? "highp" : "", type.name)});
    insert(stmt.range.end, step(SiteKind::Return, begin, values) + "$depth -= 1.0; return $result; }");
  }

  void looping(const outline::Stmt& stmt) {
    // In GLSL a discard only ends the trace, and a loop that it would have ended must still end.
    const std::string round =
        (program_.isWgsl() ? "" : "{ if ($over != 0.0) break;") +
        step(SiteKind::Round, stmt.range.begin, stmt.start ? valuesSetBy(*stmt.start) : std::vector<TracedValue>{});
    if (!program_.isWgsl() || stmt.body->inside)
      insert(program_.isWgsl() ? stmt.body->inside : stmt.body->range.begin, round);
    statement(*stmt.body);
    if (!program_.isWgsl()) insert(stmt.body->range.end, " }");
    if (stmt.otherwise) statement(*stmt.otherwise);
  }

  /// In GLSL a statement may be a body by itself.
  void around(const outline::Stmt& stmt, const std::string& before, const std::string& after) {
    const bool braces = !program_.isWgsl() && stmt.kind != StmtKind::Declare;
    insert(stmt.range.begin, (braces ? "{ " : "") + before);
    insert(stmt.range.end, after + (braces ? " }" : ""));
  }

  void statement(const outline::Stmt& stmt) {
    const uint32_t begin = stmt.range.begin;
    switch (stmt.kind) {
      case StmtKind::Declare:
      case StmtKind::Assign:
      case StmtKind::Evaluate:
        return around(stmt, "", step(SiteKind::Statement, begin, valuesSetBy(stmt)));
      case StmtKind::Jump:
        return around(stmt, step(SiteKind::Statement, begin), "");
      case StmtKind::Return:
        return returning(stmt);
      case StmtKind::Discard:
        return result_.edits.push_back(
            {stmt.range, fmt::format("{{{} $over = 1.0; {} }}", step(SiteKind::Discard, begin),
                                     program_.isWgsl() ? "$finish(); discard;" : "")});
      case StmtKind::Loop:
        return looping(stmt);
      case StmtKind::If:
        insert(stmt.value->range.begin,
               fmt::format(" $test({}.0, (", addSite(SiteKind::Branch, begin, {{"", {Scalar::Bool}}})));
        insert(stmt.value->range.end, "))");
        break;
      default:
        break;
    }
    for (const outline::Stmt* part : stmt.parts()) statement(*part);
  }

  const Program& program_;
  LineIndex lines_;
  Instrumentation& result_;
  const outline::Function* function_ = nullptr;
};

}  // namespace

std::string recordOf(const Program& program, uint32_t rows, const std::string& code) {
  const char* suffix = program.isWgsl() ? "f" : "";
  const std::string floats = rows > 1 ? fmt::format("vec{}{}", rows, suffix) : program.isWgsl() ? "f32" : "float";
  return fmt::format("vec4{}({}({}){})", suffix, floats, code,
                     std::string_view(", 0.0, 0.0, 0.0").substr(size_t{5} * (rows - 1)));
}

Instrumentation tracingOf(const Program& program, TracePage page, bool traced) {
  Instrumentation result{.declarations = fmt::format(fmt::runtime(program.isWgsl() ? kWgslTracing : kGlslTracing),
                                                     page.first, uint64_t{page.first} + page.count)};
  Tracer tracer(program, result);
  for (const outline::Function* function : program.functions) {
    if (traced) tracer.trace(*function);
  }
  return result;
}

Instrumentation showingOf(const Program& program, uint32_t line, const std::string& widened) {
  const LineIndex lines(program.source);
  const outline::Stmt* found = nullptr;
  std::set<const outline::Stmt*> clauses;
  for (const outline::Function* function : program.functions) {
    walk(function->body, [&](const outline::Stmt& stmt) {
      clauses.insert({stmt.start, stmt.step});
      if (stmt.kind == StmtKind::If) clauses.insert(stmt.otherwise);
      if (stmt.kind != StmtKind::Block && stmt.kind != StmtKind::Label && !clauses.contains(&stmt) &&
          lines.lineOf(program.written(stmt.range).begin) == line)
        found = &stmt;
    });
  }
  if (!found) throw inputError("no statement that this shader can reach starts on line {}. Choose one that does", line);
  const bool braces = !program.isWgsl() && found->kind != StmtKind::Declare,
             isAfter = found->kind <= StmtKind::Evaluate;
  const std::string showing = fmt::format(" $shown = {}; ", widened);
  const auto [begin, end] = found->range;
  return {{{{begin, begin}, (braces ? "{ " : "") + (isAfter ? "" : showing)},
           {{end, end}, (isAfter ? showing : "") + (braces ? " }" : "")}}};
}

std::vector<TraceStep> stepsIn(std::span<const Record> records, std::span<const TraceSite> sites) {
  std::vector<TraceStep> steps;
  for (size_t at = 0; at < records.size();) {
    const Record& head = records[at++];
    if (!(head[0] >= 0 && head[0] < static_cast<float>(sites.size()))) break;
    TraceStep step{&sites[static_cast<size_t>(head[0])], static_cast<uint32_t>(std::max(head[1], 0.0F))};
    for (const TracedValue& value : step.site->values) {
      const bool inHalves = isInteger(value.type);
      if (at + (inHalves ? 2 : value.type.columns) > records.size()) return steps;
      std::vector<double>& numbers = step.values.emplace_back();
      for (uint32_t column = 0; column < value.type.columns; ++column, at += inHalves ? 2 : 1) {
        for (uint32_t row = 0; row < value.type.rows; ++row)
          numbers.push_back(inHalves ? double{records[at][row]} * kHalfOfInteger + records[at + 1][row]
                                     : records[at][row]);
      }
    }
    steps.push_back(std::move(step));
  }
  return steps;
}

}  // namespace framescope::shader
