#pragma once

#include <optional>
#include <string>

#include "frame/model.hpp"

namespace framescope::frame {

enum class ResourceKind { Buffer, Texture };

/// The one resource of that kind with the label or id. Throws Error(BadInput), listing the choices, if there is not
/// one.
ObjectId findResource(const Model& model, ResourceKind kind, const std::optional<std::string>& label,
                      std::optional<uint32_t> id);

}  // namespace framescope::frame
