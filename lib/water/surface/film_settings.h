#pragma once

#include "base/core/curve.h"

namespace rainshot {

class Schema;

struct FilmSettings {
    Curve feed = 0.0;  ///< In cubic metres a second, for each metre of width.
    Curve sheeting = 1.0;
    Curve ripples = 1.0;
};

void describe(Schema& schema, FilmSettings& film);

}  // namespace rainshot
