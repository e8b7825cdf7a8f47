#include <utility>
#include <vector>

#include "shader/wgsl/resolver.hpp"

namespace framescope::wgsl {
namespace {

/// Reads a texture function's arguments from left to right. Its forms are regular enough to need no table.
class TextureCall {
 public:
  explicit TextureCall(const Expr& call)
      : name_(call.name.substr(std::string_view("texture").size())), rest_(call.args) {}

  const Type* result() {
    const bool hasComponent = name_ == "Gather" && rest_[0]->type->isInteger();
    if (hasComponent) takeInteger(1);
    if (rest_.empty() || !rest_[0]->type->is(TypeKind::Texture)) return nullptr;
    texture_ = rest_[0]->type;
    shape_ = texture_->texture;
    rest_ = rest_.subspan(1);
    if (name_ == "Gather") require(hasComponent != isDepth());
    const Type* type = name_ == "Load" || name_ == "Store"                 ? texelAccess()
                       : name_ == "Dimensions" || name_.starts_with("Num") ? query()
                                                                           : sample();
    return valid_ && rest_.empty() ? type : nullptr;
  }

  /// The numeric arguments, each with the type that it is taken as.
  const std::vector<std::pair<const Expr*, const Type*>>& taken() const { return taken_; }

 private:
  bool isDepth() const { return shape_.kind == TextureKind::Depth; }
  bool hasLevels() const { return (isDepth() || shape_.kind == TextureKind::Sampled) && !shape_.multisampled; }
  const Type* texel() const { return vectorType(texture_->element, isDepth() ? 1 : 4); }
  void require(bool condition) { valid_ = valid_ && condition; }

  const Type* next() {
    if (rest_.empty()) return voidType();
    return std::exchange(rest_, rest_.subspan(1))[0]->type;
  }
  void take(TypeKind scalar, uint32_t width) {
    const Type* wanted = vectorType(scalarType(scalar), width);
    if (!rest_.empty()) taken_.emplace_back(rest_[0], wanted);
    require(converts(next(), wanted));
  }
  void takeInteger(uint32_t width) {
    take(!rest_.empty() && rest_[0]->type->leaf()->is(TypeKind::U32) ? TypeKind::U32 : TypeKind::I32, width);
  }

  const Type* query() {
    const Type* u32 = scalarType(TypeKind::U32);
    if (name_ == "NumLayers") require(shape_.arrayed);
    if (name_ == "NumLevels") require(hasLevels());
    if (name_ == "NumSamples") require(shape_.multisampled);
    if (name_ != "Dimensions") return u32;
    if (hasLevels() && !rest_.empty()) takeInteger(1);
    return vectorType(u32, shape_.cube ? 2 : shape_.coordinates);
  }

  const Type* texelAccess() {
    require(!shape_.cube);
    takeInteger(shape_.coordinates);
    if (shape_.arrayed) takeInteger(1);
    if (name_ == "Store") {
      require(texture_->access != Access::Read);
      take(texture_->element->kind, 4);
      return voidType();
    }
    require(texture_->access != Access::Write);
    if (hasLevels() || shape_.multisampled) takeInteger(1);
    return texel();
  }

  const Type* sample() {
    const bool compares = name_.find("Compare") != std::string_view::npos;
    const bool gathers = name_.starts_with("Gather");
    const bool clamps = name_ == "SampleBaseClampToEdge";
    require(clamps ? texture_->name == "texture_2d" || shape_.kind == TextureKind::External : hasLevels());
    require(gathers ? shape_.coordinates == 2 || shape_.cube : texture_->element->is(TypeKind::F32));
    const Type* sampler = next();
    require(sampler->is(TypeKind::Sampler) && (sampler->name != "sampler") == compares);
    take(TypeKind::F32, shape_.coordinates);
    if (shape_.arrayed) takeInteger(1);
    if (compares || name_ == "SampleBias" || name_ == "SampleGrad") require(isDepth() == compares);
    if (name_ == "SampleLevel" && isDepth()) {
      takeInteger(1);
    } else if (compares || name_ == "SampleLevel" || name_ == "SampleBias") {
      take(TypeKind::F32, 1);
    }
    for (int axis = 0; axis < 2 && name_ == "SampleGrad"; ++axis) take(TypeKind::F32, shape_.coordinates);
    if (!rest_.empty() && !shape_.cube && !clamps && shape_.coordinates > 1) {
      require(rest_[0]->phase == Phase::Const);
      take(TypeKind::I32, shape_.coordinates);
    }
    return gathers ? vectorType(texture_->element, 4) : texel();
  }

  std::string_view name_;
  std::span<Expr*> rest_;
  const Type* texture_ = nullptr;
  TextureShape shape_;
  std::vector<std::pair<const Expr*, const Type*>> taken_;
  bool valid_ = true;
};

}  // namespace

const Type* Resolver::textureCall(const Expr& expr) const {
  TextureCall reader(expr);
  const Type* result = reader.result();
  if (!result) return nullptr;
  for (const auto& [arg, taken] : reader.taken()) convert(*arg, taken);
  return result;
}

}  // namespace framescope::wgsl
