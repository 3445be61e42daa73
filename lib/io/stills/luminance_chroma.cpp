#include "io/stills/luminance_chroma.h"

#include <OpenEXR/ImfRgbaFile.h>
#include <OpenEXR/ImfStandardAttributes.h>

#include <cstring>

#include "base/core/error.h"
#include "io/color/colour_space.h"
#include "io/input/presentation.h"

namespace rainshot {
namespace {

OIIO::ROI region_of(const Imath::Box2i& box) {
    return {box.min.x, box.max.x + 1, box.min.y, box.max.y + 1};
}

class LuminanceChromaReader final : public OIIO::ImageInput {
public:
    const char* format_name() const override { return "openexr"; }
    bool close() override { return true; }

    using ImageInput::open;
    bool open(const std::string& name, OIIO::ImageSpec& spec) override {
        if (!attempt([&] { file_ = std::make_unique<Imf::RgbaInputFile>(name.c_str(), 0); }))
            return false;
        if ((file_->channels() & Imf::WRITE_C) == 0)
            throw Error("cannot read subsampled channels other than an EXR's chroma, RY and BY");
        const Imf::Header& header = file_->header();
        m_spec =
            OIIO::ImageSpec(0, 0, (file_->channels() & Imf::WRITE_A) != 0 ? 4 : 3, OIIO::TypeHalf);
        m_spec.set_roi(region_of(header.dataWindow()));
        m_spec.set_roi_full(region_of(header.displayWindow()));
        check_picture_size(m_spec.width, m_spec.height);
        m_spec.attribute("PixelAspectRatio", header.pixelAspectRatio());
        if (Imf::hasChromaticities(header))
            m_spec.attribute("chromaticities", chromaticities_type, &Imf::chromaticities(header));
        if (Imf::hasEnvmap(header)) {
            const bool cube = Imf::envmap(header) == Imf::ENVMAP_CUBE;
            m_spec.attribute("textureformat",
                             cube ? "CubeFace Environment" : "LatLong Environment");
        }
        row_.resize(m_spec.width);
        file_->setFrameBuffer(row_.data() - m_spec.x, 1, 0);
        spec = m_spec;
        return true;
    }

    bool read_native_scanline(int /*part*/, int /*level*/, int y, int /*z*/, void* data) override {
        if (!attempt([&] { file_->readPixels(y); })) return false;
        const size_t bytes = m_spec.pixel_bytes();
        for (size_t x = 0; x < row_.size(); ++x)
            std::memcpy(static_cast<std::byte*>(data) + x * bytes, &row_[x], bytes);
        return true;
    }

private:
    template <class Work>
    bool attempt(Work work) {
        try {
            work();
            return true;
        } catch (const std::exception& fault) {
            errorfmt("{}", fault.what());
            return false;
        }
    }

    std::unique_ptr<Imf::RgbaInputFile> file_;
    std::vector<Imf::Rgba> row_;
};

}  // namespace

Input luminance_chroma_reader() {
    return std::make_unique<LuminanceChromaReader>();
}

}  // namespace rainshot
