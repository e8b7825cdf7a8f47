#include "shader/wgsl/debug_forms.hpp"

#include "base/error.hpp"
#include "shader/wgsl/outline.hpp"
#include "shader/wgsl/profile/entry_wrapper.hpp"

namespace framescope::wgsl {
namespace {

constexpr std::string_view kRecordBuffer = R"(
struct $Records {{ taken: atomic<u32>, all: array<vec4f> }}
@group(0) @binding({}) var<storage, read_write> $buffer: $Records;
)";

constexpr std::string_view kSlotWriting = R"(
var<private> $slot = {0}u;
fn $store($at: u32, $record: vec4f) {{ if ($slot < {0}u) & ($at < {1}u) {{ $buffer.all[$slot * {1}u + $at] = $record; }} }}
fn $write($record: vec4f) {{ $store({2}u + u32($records), $record); }}
fn $finish() {{ $store(0u, vec4f({3})); $store(1u, vec4f({4})); }}
)";

/// The module with its entry points as plain functions, since those of other stages could not use what is added.
class FormWriter {
 public:
  explicit FormWriter(const DebugSubject& subject)
      : names(subject.module), wrapper(subject.entry, names, subject.vertices), subject_(subject) {}

  std::string call() const { return fmt::format("{}({})", subject_.entry.name, wrapper.arguments()); }
  std::string resultPart(const IoVariable& output) const {
    return output.name.empty() ? "$result" : fmt::format("$result.{}", output.name);
  }

  DebugForm finish(const TextEdits& own, std::string added) const {
    SourceEdits edits = names.edits();
    const auto erase = [&](std::span<const Attribute> attributes) {
      for (const Attribute& attribute : attributes) {
        if (attribute.name != "diagnostic") edits.replace(attribute.range, "");
      }
    };
    for (const EntryPoint& entry : subject_.module.entryPoints()) {
      erase(entry.function->attributes);
      erase(entry.function->returnAttributes);
      for (const Decl* parameter : entry.function->children) erase(parameter->attributes);
    }
    for (const TextEdit& edit : own) edits.replace(edit.range, names.expand(edit.text));
    if (subject_.entry.stage == Stage::Vertex) added += vertexFetchDeclarations(subject_.vertexBinding);
    return {edits.apply() + "\n" + names.expand(added), names.expand("$main")};
  }

  GeneratedNames names;
  EntryWrapper wrapper;

 private:
  const DebugSubject& subject_;
};

}  // namespace

DebugForm tracingForm(const DebugSubject& subject, const Instrumentation& tracing, const std::array<uint32_t, 3>& at) {
  FormWriter form(subject);
  const Stage stage = subject.entry.stage;
  const std::string position = stage == Stage::Fragment ? form.wrapper.builtin("position", "vec4f") : "vec4f()";
  const std::string isIt =
      stage == Stage::Vertex ? fmt::format("$number == {}u", at[0])
      : stage == Stage::Fragment
          ? fmt::format("all(vec2u({}.xy) == vec2u({}, {}))", position, at[0], at[1])
          : fmt::format("all({} == vec3u({}, {}, {}))", form.wrapper.builtin("global_invocation_id", "vec3u"), at[0],
                        at[1], at[2]);
  std::string body =
      fmt::format("if {} {{ $slot = atomicAdd(&$buffer.taken, 1u); $store(2u, {}); }}\n{}{};\n$finish();\n", isIt,
                  position, subject.entry.outputs.empty() ? "" : "let $result = ", form.call());
  if (stage == Stage::Vertex)
    body += fmt::format("$store(3u, {});\n", form.resultPart(*subject.entry.output("position")));
  const std::string result = form.wrapper.ownResult();
  return form.finish(tracing.edits, fmt::format(kRecordBuffer, subject.binding) + tracing.declarations +
                                        fmt::format(kSlotWriting, kTraceSlots, kRecordsInSlot, kRecordsBeforeSteps,
                                                    kTraceSummary[0], kTraceSummary[1]) +
                                        form.wrapper.text(result, body + (result.empty() ? "" : "return $result;\n")));
}

std::vector<const IoVariable*> meshColumns(const EntryPoint& entry) {
  std::vector<const IoVariable*> columns{entry.output("position")};
  for (const auto* side : {&entry.outputs, &entry.inputs}) {
    for (const IoVariable& variable : *side) {
      if (variable.location) columns.push_back(&variable);
    }
  }
  return columns;
}

DebugForm meshForm(const DebugSubject& subject, uint32_t mostVertices) {
  const FormWriter form(subject);
  const auto program = outlineOf(subject.module, subject.entry);
  const std::vector<const IoVariable*> columns = meshColumns(subject.entry);
  std::string body = fmt::format(
      "if $number >= {}u {{ return; }}\nlet $result = {};\nlet $first = $number * {}u;\n$buffer.all[$first] = "
      "vec4f(f32($vertex), 1.0, 0.0, 0.0);\n",
      mostVertices, form.call(), columns.size() + 1);
  for (size_t index = 0; index < columns.size(); ++index) {
    const IoVariable& column = *columns[index];
    const std::string code = column.parameter ? fetchedInput(subject.vertices, column) : form.resultPart(column);
    body += fmt::format("$buffer.all[$first + {}u] = {};\n", index + 1, recordOf(*program, column.type->width(), code));
  }
  return form.finish({}, fmt::format(kRecordBuffer, subject.binding) + form.wrapper.text("", body));
}

DebugForm showingForm(const DebugSubject& subject, uint32_t line, const std::string& expression) {
  const FormWriter form(subject);
  const auto program = outlineOf(subject.module, subject.entry);
  const std::string body =
      fmt::format("{}{};\nreturn vec4f($shown, 1.0);\n", subject.entry.outputs.empty() ? "" : "_ = ", form.call());
  const std::string added = "var<private> $shown: vec3f;\n" + form.wrapper.text(" -> @location(0) vec4f", body);
  std::string firstFault;
  // WGSL has no overloads, so each width is tried.
  for (const char* widening : {"vec3f(f32({}))", "vec3f(vec2f({}), 0.0)", "vec3f({})", "vec4f({}).xyz"}) {
    DebugForm made =
        form.finish(showingOf(*program, line, fmt::format(fmt::runtime(widening), expression)).edits, added);
    const Module edited(made.source);
    if (edited.valid()) return made;
    if (firstFault.empty()) firstFault = edited.diagnostics()[0].message;
  }
  throw inputError("`{}` is no scalar or vector on line {}: {}", expression, line, firstFault);
}

std::string withoutDiscards(const Module& module, const EntryPoint& entry) {
  const auto program = outlineOf(module, entry);
  SourceEdits edits(module.source());
  for (const outline::Stmt& stmt : program->ownStatements) {
    if (stmt.kind == outline::Stmt::Kind::Discard) edits.replace(stmt.range, "{}");
  }
  return edits.apply();
}

}  // namespace framescope::wgsl
