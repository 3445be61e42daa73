#include "io/stills/lettering.h"

#include <OpenImageIO/imagebuf.h>
#include <OpenImageIO/imagebufalgo.h>

#include "base/core/error.h"

namespace rainshot {

Plane lettering(const std::string& text, int width, int height) {
    Plane plane(width, height);
    OIIO::ImageBuf canvas(
        OIIO::ImageSpec(static_cast<int>(plane.stride()), height, 1, OIIO::TypeFloat),
        plane.row(0));
    if (!OIIO::ImageBufAlgo::render_text(canvas, height / 3, height * 3 / 4, text, height * 2 / 3,
                                         "DejaVuSans")) {
        throw Error(
            "labels need the font DejaVu Sans; install it, or set OPENIMAGEIO_FONTS to its "
            "folder: " +
            canvas.geterror());
    }
    return plane;
}

}  // namespace rainshot
