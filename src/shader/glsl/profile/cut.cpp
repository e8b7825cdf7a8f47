#include "shader/glsl/profile/cut.hpp"

#include <fmt/ranges.h>

#include "shader/glsl/profile/shader_editor.hpp"

namespace framescope::glsl {
namespace {

/// The scalars and vectors that a variable is made of, each as an expression.
struct Parts {
  std::vector<std::pair<std::string, Type>> list;
  /// Whether nothing was left out, as an array is.
  bool whole = true;

  void add(const std::string& text, const Type& type) {
    constexpr size_t kMostParts = 128;
    if (type.isArray || ++visited_ > kMostParts) {
      whole = false;
    } else if (type.layout) {
      for (const auto& [name, member] : type.layout->members) add(fmt::format("{}.{}", text, name), member);
    } else if (type.isMatrix()) {
      for (int column = 0; column < type.columns; ++column) add(fmt::format("{}[{}]", text, column), type.element());
    } else if (type.isNumeric()) {
      list.emplace_back(text, type);
    }
  }

 private:
  size_t visited_ = 0;
};

class StandIns {
 public:
  StandIns(const Module& module, double base) : editor(module), mark(editor.addFloat("inputs")), base_(base) {
    editor.declare(fmt::format("uniform highp vec4 {};", editor.name("zero")));
  }

  std::string consuming(const Variables& variables) const {
    std::string text = mark + " = 1.0;";
    for (const Variable* variable : variables) {
      if (variable->isConstant || variable->storage == Storage::Uniform) continue;
      Parts parts;
      parts.add(variable->name, variable->type);
      for (const auto& [part, type] : parts.list) {
        const std::string floats = Type{Type::Base::Float, type.rows}.name();
        text += fmt::format(" {0} += dot({1}({2}), {1}(1.0));", mark, floats, part);
      }
    }
    return text;
  }

  /// With `adds`, a number keeps the value that it had.
  std::string writing(const Parts& parts, bool adds) {
    std::string text;
    for (const auto& [part, type] : parts.list) {
      const bool keeps = adds && type.base != Type::Base::Bool;
      text += fmt::format(" {} {} {};", part, keeps ? "+=" : "=", vector(type, keeps ? 0 : base_));
    }
    return text;
  }

  std::optional<std::string> value(const Type& type) {
    Parts parts;
    parts.add("", type);
    return parts.whole && !parts.list.empty() ? std::optional(constructed(type)) : std::nullopt;
  }

  ShaderEditor editor;
  std::string mark;

 private:
  /// Each component has a factor of its own, or a compiler would do later work on only one of them.
  std::string vector(const Type& type, double base) {
    const std::string_view components = std::string_view("xyzwxyz").substr(made_++ % 4, type.rows);
    return fmt::format("{}({:.1f} + {} * {}.{})", type.name(), base, mark, editor.name("zero"), components);
  }

  std::string constructed(const Type& type) {
    if (!type.layout && !type.isMatrix()) return vector(type, base_);
    std::vector<std::string> values;
    for (int column = 0; type.isMatrix() && column < type.columns; ++column)
      values.push_back(vector(type.element(), base_));
    for (size_t index = 0; type.layout && index < type.layout->members.size(); ++index)
      values.push_back(constructed(type.layout->members[index].second));
    return fmt::format("{}({})", type.name(), fmt::join(values, ", "));
  }

  double base_;
  size_t made_ = 0;
};

/// Of an array of outputs, the elements that the shader names.
void addOutput(const Module& module, const Variable& output, Parts& parts) {
  if (!output.type.isArray) return parts.add(output.name, output.type);
  std::set<std::string_view> elements;
  for (const Function* function : module.functions()) {
    walkExpressions(function->body, [&](const Expr& expr) {
      const bool names = expr.kind == Expr::Kind::Index && expr.operands[0]->variable == &output;
      if (names && expr.operands[1]->kind == Expr::Kind::Literal) elements.insert(expr.range.of(module.text()));
    });
  }
  for (const std::string_view element : elements) parts.add(std::string(element), output.type.element());
}

}  // namespace

std::optional<CutShader> cutStatement(const Module& module, const Stmt& stmt) {
  Effects effects = effectsOf(stmt);
  const bool returns = stmt.kind == Stmt::Kind::Return && stmt.value;
  if (effects.discards || (jumpsOut(stmt) && !returns)) return std::nullopt;
  const auto isOwn = [&](const Variable* each) {
    return each->storage == Storage::Local && stmt.range.contains({each->offset, each->offset});
  };
  std::erase_if(effects.reads, isOwn);
  std::erase_if(effects.writes, isOwn);

  StandIns standIns(module, 0.5);
  std::string text = standIns.consuming(effects.reads);
  for (const Variable* variable : effects.writes) {
    Parts parts;
    parts.add(variable->name, variable->type);
    if (!parts.whole) return std::nullopt;
    text += standIns.writing(parts, effects.reads.contains(variable));
  }
  const bool keepsForm = returns || stmt.kind == Stmt::Kind::Declaration;
  for (const Expr* expr : keepsForm ? stmt.expressions() : std::vector<const Expr*>{}) {
    const std::optional<std::string> value = standIns.value(expr->type);
    if (!value) return std::nullopt;
    standIns.editor.replace(expr->range, *value);
  }
  if (stmt.kind == Stmt::Kind::Declaration) {
    standIns.editor.insert(stmt.range.begin, text + " ");
  } else if (returns) {
    standIns.editor.open(stmt, text);
    standIns.editor.close(stmt);
  } else {
    standIns.editor.replace(stmt.range, "{ " + text + " }");
  }
  return CutShader{standIns.editor.finish(), standIns.mark};
}

std::string emptiedShader(const Module& module) {
  StandIns standIns(module, 1);
  Variables inputs = module.main().effects.reads;
  std::erase_if(inputs, [](const Variable* each) { return each->storage != Storage::Input; });
  std::string text = standIns.consuming(inputs);
  for (const Variable* variable : module.main().effects.writes) {
    Parts parts;
    if (variable->storage == Storage::Output && !variable->name.starts_with("gl_FragDepth"))
      addOutput(module, *variable, parts);
    text += standIns.writing(parts, false);
  }
  standIns.editor.replace(module.main().body->range, "{ " + text + " }");
  return standIns.editor.finish();
}

std::optional<std::string> forHalfResolution(const Module& module) {
  ShaderEditor editor(module);
  if (module.uses("gl_PointSize")) return editor.finishThen("", "gl_PointSize *= 0.5;");
  // A page would halve the sizes in its uniforms too. Nothing tells which those are, so the shader makes up for them,
  // unless it asks its textures.
  if (!module.uses("gl_FragCoord") || module.calls("texelFetch") || module.calls("textureSize")) return std::nullopt;
  editor.replaceBuiltin("gl_FragCoord", "(gl_FragCoord * vec4(2.0, 2.0, 1.0, 1.0))");
  return editor.finish();
}

}  // namespace framescope::glsl
