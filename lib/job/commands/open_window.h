#pragma once

#include "job/pipeline/assets.h"
#include "job/shot/shot.h"

namespace rainshot {

class Document;

/// Fits the shot's `window` to its plate, and gives the shot the defaults of a picture that was
/// already shot through glass. `assets` has the plate and any matte. Throws Error.
void fit_window(Shot& shot, const Assets& assets, const Document& document);

}  // namespace rainshot
