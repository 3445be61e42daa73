#include "io/stills/deep_heif.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "io/stills/heif_file.h"

namespace rainshot {
namespace {

class DeepHeifReader final : public OIIO::ImageInput {
public:
    DeepHeifReader(const heif_image_handle& picture, const OIIO::ImageSpec& shallow) {
        static_assert(std::endian::native == std::endian::little);
        m_spec = shallow;
        m_spec.set_format(OIIO::TypeUInt16);
        heif_image* decoded = nullptr;
        check(heif_decode_image(&picture, &decoded, heif_colorspace_RGB,
                                shallow.nchannels == 4 ? heif_chroma_interleaved_RRGGBBAA_LE
                                                       : heif_chroma_interleaved_RRGGBB_LE,
                                nullptr));
        image_.reset(decoded);
        if (heif_image_get_width(decoded, heif_channel_interleaved) != shallow.width ||
            heif_image_get_height(decoded, heif_channel_interleaved) != shallow.height) {
            throw Error("the picture changed while it was being read");
        }
    }

    const char* format_name() const override { return "heif"; }
    bool close() override { return true; }
    using ImageInput::open;
    bool open(const std::string& /*name*/, OIIO::ImageSpec& spec) override {
        spec = m_spec;
        return true;
    }

    bool read_native_scanline(int /*part*/, int /*level*/, int y, int /*z*/, void* data) override {
        int stride = 0;
        const uint8_t* first =
            heif_image_get_plane_readonly(image_.get(), heif_channel_interleaved, &stride);
        const std::span codes(reinterpret_cast<const uint16_t*>(first + ptrdiff_t{y} * stride),
                              m_spec.scanline_bytes() / sizeof(uint16_t));
        const int bits =
            heif_image_get_bits_per_pixel_range(image_.get(), heif_channel_interleaved);
        const double gain = 65535 / (std::exp2(bits) - 1);
        std::ranges::transform(codes, static_cast<uint16_t*>(data), [&](uint16_t code) {
            return static_cast<uint16_t>(std::lround(code * gain));
        });
        return true;
    }

private:
    Owned<const heif_image> image_{nullptr, heif_image_release};
};

}  // namespace

Input deep_heif_reader(const std::filesystem::path& file, const OIIO::ImageSpec& shallow) {
    const auto picture = primary_picture_of(file);
    if (heif_image_handle_get_luma_bits_per_pixel(picture.get()) <= 8) return nullptr;
    return std::make_unique<DeepHeifReader>(*picture, shallow);
}

}  // namespace rainshot
