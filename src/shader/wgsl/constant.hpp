#pragma once

#include <optional>
#include <span>
#include <vector>

#include "shader/wgsl/ast.hpp"

// Arithmetic on constants, as WGSL defines it. Overflow and other errors throw SourceError.
namespace framescope::wgsl {

/// A value's scalars in order, whatever its shape.
using Value = std::vector<Scalar>;

inline Scalar integerScalar(int64_t value) { return {value, static_cast<double>(value)}; }

/// The scalar rounded to `kind`; an error if it is out of that type's range.
Scalar representable(Scalar scalar, TypeKind kind, Range range);
/// The same for a value of another type, which may not be rounded down into the range as a result may.
Scalar converted(Scalar scalar, TypeKind kind, Range range);
/// Keeps the low 32 bits, unless `kind` is abstract.
Scalar wrapped(uint64_t bits, TypeKind kind);
/// Appends a value of `type`, each scalar converted to the matching one of `target`, which has the same shape.
void appendConverted(Value& out, const Scalar* scalars, const Type* type, const Type* target, Range range);
/// Converts as a value constructor does, which may truncate or reinterpret.
Scalar castScalar(Scalar scalar, TypeKind from, TypeKind to, Range range);
Scalar foldOperator(Tok op, Scalar left, Scalar right, TypeKind kind, Range range);

/// The operands of an expression that is not a name or literal: left and right, or its arguments.
using Operands = std::span<const Scalar* const>;

/// The value of a resolved expression, given those of its operands.
Value fold(const Expr& expr, Operands operands);
Value foldBuiltin(const Expr& call, Operands operands);
/// The built-in functions on bits and packed values; nothing for any other.
std::optional<Value> foldBitsBuiltin(const Expr& call, Operands operands);

}  // namespace framescope::wgsl
