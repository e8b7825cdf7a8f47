#pragma once

#include "rewrite/experiments/experiment.hpp"

namespace framescope::rewrite {

struct Filtering {
  std::string_view texels;
  std::string_view mips;
  uint32_t anisotropy = 1;

  friend bool operator==(const Filtering&, const Filtering&) = default;
};

/// Changes every sampler that can be changed. Those that compare depth, or that a vertex shader uses, are left alone.
Variant withFiltering(Subject& subject, const Filtering& filtering);

}  // namespace framescope::rewrite
