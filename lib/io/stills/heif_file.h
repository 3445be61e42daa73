#pragma once

#include <libheif/heif.h>

#include <filesystem>
#include <memory>
#include <string>

#include "base/core/error.h"

namespace rainshot {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

inline void check(const heif_error& result) {
    if (result.code != heif_error_Ok)
        throw Error(std::string("the picture is damaged or cut short: ") + result.message);
}

/// The primary picture of a HEIF or AVIF file, not yet decoded.
inline Owned<const heif_image_handle> primary_picture_of(const std::filesystem::path& file) {
    // A handle keeps its context alive.
    const Owned<heif_context> context(heif_context_alloc(), heif_context_free);
    check(heif_context_read_from_file(context.get(), file.c_str(), nullptr));
    heif_image_handle* primary = nullptr;
    check(heif_context_get_primary_image_handle(context.get(), &primary));
    return {primary, heif_image_handle_release};
}

}  // namespace rainshot
