#include <algorithm>
#include <cmath>
#include <numbers>
#include <unordered_map>

#include "base/half.hpp"
#include "shader/wgsl/constant.hpp"

namespace framescope::wgsl {
namespace {

double saturated(double x) { return std::clamp(x, 0.0, 1.0); }

using Formula = double (*)(double, double, double);

/// The functions that treat each component of their float arguments alone.
Formula formulaOf(std::string_view name) {
  using D = double;
  static const std::unordered_map<std::string_view, Formula> kFormulas{
      {"acos", [](D x, D, D) { return std::acos(x); }},
      {"acosh", [](D x, D, D) { return std::acosh(x); }},
      {"asin", [](D x, D, D) { return std::asin(x); }},
      {"asinh", [](D x, D, D) { return std::asinh(x); }},
      {"atan", [](D x, D, D) { return std::atan(x); }},
      {"atan2", [](D y, D x, D) { return std::atan2(y, x); }},
      {"atanh", [](D x, D, D) { return std::atanh(x); }},
      {"ceil", [](D x, D, D) { return std::ceil(x); }},
      {"cos", [](D x, D, D) { return std::cos(x); }},
      {"cosh", [](D x, D, D) { return std::cosh(x); }},
      {"degrees", [](D x, D, D) { return x * 180 / std::numbers::pi; }},
      {"exp", [](D x, D, D) { return std::exp(x); }},
      {"exp2", [](D x, D, D) { return std::exp2(x); }},
      {"floor", [](D x, D, D) { return std::floor(x); }},
      {"fma", [](D a, D b, D c) { return a * b + c; }},
      {"fract", [](D x, D, D) { return x - std::floor(x); }},
      {"inverseSqrt", [](D x, D, D) { return 1 / std::sqrt(x); }},
      {"ldexp", [](D x, D e, D) { return std::ldexp(x, static_cast<int>(std::clamp(e, -4096.0, 4096.0))); }},
      {"log", [](D x, D, D) { return std::log(x); }},
      {"log2", [](D x, D, D) { return std::log2(x); }},
      {"mix", [](D a, D b, D t) { return a * (1 - t) + b * t; }},
      {"pow", [](D x, D y, D) { return std::pow(x, y); }},
      {"quantizeToF16", [](D x, D, D) { return halfValue(halfBits(x)); }},
      {"radians", [](D x, D, D) { return x * std::numbers::pi / 180; }},
      {"round", [](D x, D, D) { return std::nearbyint(x); }},
      {"saturate", [](D x, D, D) { return saturated(x); }},
      {"sin", [](D x, D, D) { return std::sin(x); }},
      {"sinh", [](D x, D, D) { return std::sinh(x); }},
      {"smoothstep",
       [](D low, D high, D x) {
         const D t = saturated((x - low) / (high - low));
         return t * t * (3 - 2 * t);
       }},
      {"sqrt", [](D x, D, D) { return std::sqrt(x); }},
      {"step", [](D edge, D x, D) { return edge <= x ? 1.0 : 0.0; }},
      {"tan", [](D x, D, D) { return std::tan(x); }},
      {"tanh", [](D x, D, D) { return std::tanh(x); }},
      {"trunc", [](D x, D, D) { return std::trunc(x); }},
  };
  const auto found = kFormulas.find(name);
  return found == kFormulas.end() ? nullptr : found->second;
}

/// Expands along the first column. `matrix` holds size × size numbers.
double determinantOf(const std::vector<double>& matrix, size_t size) {
  if (size == 1) return matrix[0];
  double sum = 0;
  for (size_t row = 0; row < size; ++row) {
    std::vector<double> minor;
    for (size_t i = size; i < matrix.size(); ++i) {
      if (i % size != row) minor.push_back(matrix[i]);
    }
    sum += (row % 2 == 0 ? 1 : -1) * matrix[row] * determinantOf(minor, size - 1);
  }
  return sum;
}

class MathFolder {
 public:
  MathFolder(const Expr& call, Operands operands) : call_(call), operands_(operands), name_(call.name) {}

  Value run() const {
    const Formula formula = formulaOf(name_);
    for (size_t i = 0; name_ == "quantizeToF16" && i < width(); ++i) converted(at(0, i), TypeKind::F16, call_.range);
    Value result(call_.type->scalarCount);
    for (size_t i = 0; i < result.size(); ++i) {
      const Scalar scalar = formula ? Scalar{.real = formula(real(0, i), real(1, i), real(2, i))} : component(i);
      const bool isExponent = name_ == "frexp" && i >= width();
      result[i] = isExponent ? scalar : representable(scalar, call_.operand, call_.range);
    }
    return result;
  }

 private:
  size_t width() const { return call_.args[0]->type->scalarCount; }

  /// A scalar argument stands for each component, and a missing one is zero.
  Scalar at(size_t arg, size_t i) const {
    return arg < operands_.size() ? operands_[arg][call_.args[arg]->type->isScalar() ? 0 : i] : Scalar{};
  }
  double real(size_t arg, size_t i) const { return at(arg, i).real; }
  Scalar apply(Tok op, Scalar a, Scalar b) const { return foldOperator(op, a, b, call_.operand, call_.range); }
  bool less(Scalar a, Scalar b) const { return apply(Tok::Less, a, b).integer != 0; }
  Scalar smaller(Scalar a, Scalar b) const { return less(b, a) ? b : a; }
  Scalar larger(Scalar a, Scalar b) const { return less(a, b) ? b : a; }

  Scalar dot(size_t a, size_t b) const {
    Scalar sum;
    for (size_t i = 0; i < width(); ++i) sum = apply(Tok::Plus, sum, apply(Tok::Star, at(a, i), at(b, i)));
    return sum;
  }

  /// With one argument, the distance from zero.
  double distance() const {
    double length = 0;
    for (size_t i = 0; i < width(); ++i) length = std::hypot(length, real(0, i) - real(1, i));
    return length;
  }

  Scalar component(size_t i) const {
    if (name_ == "abs") return less(at(0, i), {}) ? apply(Tok::Minus, {}, at(0, i)) : at(0, i);
    if (name_ == "sign") return integerScalar((real(0, i) > 0 ? 1 : 0) - (real(0, i) < 0 ? 1 : 0));
    if (name_ == "min") return smaller(at(0, i), at(1, i));
    if (name_ == "max") return larger(at(0, i), at(1, i));
    if (name_ == "clamp") return smaller(larger(at(0, i), at(1, i)), at(2, i));
    if (name_ == "select") return at(at(2, i).integer != 0 ? 1 : 0, i);
    if (name_ == "dot") return dot(0, 1);
    if (name_ == "all" || name_ == "any") {
      Scalar result = at(0, 0);
      for (size_t k = 1; k < width(); ++k) result = apply(name_ == "all" ? Tok::And : Tok::Or, result, at(0, k));
      return result;
    }
    if (name_ == "frexp") {
      int exponent = 0;
      const double fraction = std::frexp(real(0, i % width()), &exponent);
      return i < width() ? Scalar{.real = fraction} : integerScalar(exponent);
    }
    return {.real = geometric(i)};
  }

  double geometric(size_t i) const {
    if (name_ == "length" || name_ == "distance") return distance();
    if (name_ == "normalize") return real(0, i) / distance();
    if (name_ == "modf") return i < width() ? std::fmod(real(0, i), 1) : std::trunc(real(0, i - width()));
    if (name_ == "faceForward") return dot(1, 2).real < 0 ? real(0, i) : -real(0, i);
    if (name_ == "reflect") return real(0, i) - 2 * dot(0, 1).real * real(1, i);
    if (name_ == "cross") {
      return real(0, (i + 1) % 3) * real(1, (i + 2) % 3) - real(0, (i + 2) % 3) * real(1, (i + 1) % 3);
    }
    if (name_ == "refract") {
      const double eta = real(2, 0);
      const double cosine = dot(0, 1).real;
      const double k = 1 - eta * eta * (1 - cosine * cosine);
      return k < 0 ? 0 : eta * real(0, i) - (eta * cosine + std::sqrt(k)) * real(1, i);
    }
    const size_t columns = call_.args[0]->type->count;
    if (name_ == "transpose") return real(0, i % columns * (width() / columns) + i / columns);
    std::vector<double> matrix(width());
    for (size_t k = 0; k < width(); ++k) matrix[k] = real(0, k);
    return determinantOf(matrix, columns);
  }

  const Expr& call_;
  Operands operands_;
  std::string_view name_;
};

}  // namespace

Value foldBuiltin(const Expr& call, Operands operands) {
  std::optional<Value> bits = foldBitsBuiltin(call, operands);
  return bits ? std::move(*bits) : MathFolder(call, operands).run();
}

}  // namespace framescope::wgsl
