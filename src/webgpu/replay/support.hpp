#pragma once

#include "browser/adapter.hpp"
#include "webgpu/model/model.hpp"

// Whether an adapter can replay a capture. Engines ask for every feature that there is, so a feature that the page's
// device had is not taken as needed until something shows that it is.
namespace framescope::webgpu {

/// Throws Error(BrowserFailed), naming the feature, if a texture's format needs one that the adapter lacks.
void checkFormats(const Model& model, const browser::AdapterInfo& adapter);

/// To follow the message of a failed replay: the features and limits of the page's device that the adapter lacks, or
/// only those that the message points at. Empty if it lacks none.
std::string whatTheAdapterLacks(const CallStream& stream, const browser::AdapterInfo& adapter,
                                std::string_view message);

}  // namespace framescope::webgpu
