#include "base/core/frame_rate.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "base/core/error.h"
#include "base/core/text.h"

namespace rainshot {
namespace {

constexpr double slowest = 0.01;
constexpr double fastest = 1000;
constexpr int largest_term = 1'000'000;

FrameRate reduced(int64_t numerator, int64_t denominator) {
    const int64_t divisor = std::gcd(numerator, denominator);
    numerator /= divisor;
    denominator /= divisor;
    if (numerator > largest_term || denominator > largest_term) {
        throw Error(fmt::format("the terms of a frame rate are at most {}", largest_term));
    }
    return {static_cast<int>(numerator), static_cast<int>(denominator)};
}

void check_speed(double per_second, std::string_view text) {
    if (per_second >= slowest && per_second <= fastest) return;
    throw Error(fmt::format("the frame rate must be from {:g} to {:g}, not {}", slowest, fastest,
                            in_quotes(text)));
}

FrameRate from_decimal(double per_second, std::string_view text) {
    check_speed(per_second, text);
    for (const int nominal : {24, 30, 48, 60, 120, 240}) {
        const FrameRate ntsc{nominal * 1000, 1001};
        // Anything that rounds alike to two decimals: 23.98, 23.976, 23.976024.
        if (std::abs(per_second - ntsc.per_second()) < 0.005) return ntsc;
    }
    const int64_t thousandths = std::llround(per_second * 1000);
    if (std::abs(per_second * 1000 - static_cast<double>(thousandths)) > 1e-6) {
        throw Error(fmt::format("the frame rate {} has over three decimals; write it as a fraction",
                                in_quotes(text)));
    }
    return reduced(thousandths, 1000);
}

}  // namespace

FrameRate FrameRate::parse(std::string_view text) {
    if (const auto decimal = parse_number(trim(text))) return from_decimal(*decimal, text);
    if (const auto terms = split(text, '/'); terms.size() == 2) {
        const auto top = parse_integer(trim(terms[0]));
        const auto bottom = parse_integer(trim(terms[1]));
        if (top && bottom && *bottom > 0) {
            check_speed(static_cast<double>(*top) / static_cast<double>(*bottom), text);
            return reduced(*top, *bottom);
        }
    }
    throw Error(in_quotes(text) + " is not a frame rate, such as 24, 29.97 or 24000/1001");
}

std::string FrameRate::text() const {
    if (denominator == 1) return std::to_string(numerator);
    return fmt::format("{}/{}", numerator, denominator);
}

}  // namespace rainshot
