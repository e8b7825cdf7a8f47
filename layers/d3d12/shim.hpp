#pragma once

#include <string_view>

#include <d3d12.h>

namespace framescope::shim {

/// Adds a line to the log of common/protocol.hpp, if there is one.
void tell(std::string_view line);
void tellProblem(std::string_view text);

/// From now on, the queues of this device and of those like it answer for ID3D12SharingContract.
void offerSharingContracts(ID3D12Device* device);

}  // namespace framescope::shim
