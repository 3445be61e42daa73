#include "light/environment/inferred_light.h"

#include <algorithm>
#include <cmath>

#include "base/image/resample.h"
#include "light/environment/highlights.h"
#include "light/environment/surround.h"

namespace rainshot {

InferredLight InferredLight::Inputs::make() const {
    const Image& small = picture->level_within(80 * 60);
    const Image thumbnail =
        reduced(small, std::min(small.width(), 48), std::min(small.height(), 32));
    std::optional<LostLight> lost = lost_light(picture->level_within(640 * 480), thumbnail);
    if (!lost) {
        return {.surround = std::make_shared<Surround>(
                    thumbnail, Image(thumbnail.width(), thumbnail.height()))};
    }
    const Image lamps = reduced(lost->all_lamps, thumbnail.width(), thumbnail.height());
    return {std::make_shared<Texture>(Picture{std::move(lost->small_lamps)}),
            std::make_shared<Texture>(Picture{std::move(lost->all_lamps)}),
            std::make_shared<Surround>(thumbnail, lamps)};
}

}  // namespace rainshot
