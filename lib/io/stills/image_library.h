#pragma once

// OpenImageIO, as the readers and writers of pictures use it. Only this module's sources include
// this header.

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <mutex>

#include "base/core/guest.h"
#include "io/files/pending_file.h"

namespace rainshot {

inline constexpr const char* roll_off_attribute = "rainshot:rollOff";
inline constexpr const char* rate_attribute = "FramesPerSecond";
inline constexpr const char* interop_attribute = "colorInteropID";
inline constexpr OIIO::TypeDesc chromaticities_type(OIIO::TypeDesc::FLOAT, 8);

/// OpenImageIO's own thread pools would ignore --threads and the CPU affinity.
inline void keep_image_library_on_calling_thread() {
    if (is_guest) return;
    static std::once_flag once;
    std::call_once(once, [] {
        OIIO::attribute("threads", 1);
        OIIO::attribute("exr_threads", -1);
    });
}

inline void give_exr_threads(int count) {
    keep_image_library_on_calling_thread();
    static std::once_flag once;
    std::call_once(once, [&] { OIIO::attribute("exr_threads", count); });
}

/// Encodes in memory, because OpenImageIO's own file writing hides a full disk or exits on one.
/// `file` is only named in errors.
template <class WritePixels>
std::string encoded_by_library(const std::string& format, const OIIO::ImageSpec& spec,
                               PendingFile& file, WritePixels write_pixels) {
    keep_image_library_on_calling_thread();
    OIIO::Filesystem::IOVecOutput memory;
    const auto output = OIIO::ImageOutput::create(format, &memory);
    if (!output) file.fail(OIIO::geterror());
    if (!output->open("frame." + format, spec) || !write_pixels(*output) || !output->close() ||
        output->has_error()) {
        file.fail(output->geterror());
    }
    return {reinterpret_cast<const char*>(memory.buffer().data()), memory.size()};
}

/// EXR and TIFF would record the time of day, so that no two runs gave the same bytes.
inline void fix_date(OIIO::ImageSpec& spec) {
    spec.attribute("DateTime", "2000:01:01 00:00:00");
}

}  // namespace rainshot
