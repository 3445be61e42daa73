#pragma once

#include <filesystem>

namespace rainshot {

std::filesystem::path running_program();

/// The folder of assets/, shots/ and docs/. It is found from the running program, so that an
/// installation can be moved.
std::filesystem::path data_folder();

}  // namespace rainshot
