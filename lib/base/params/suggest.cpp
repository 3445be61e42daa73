#include "base/params/suggest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "base/core/text.h"
#include "base/params/node.h"

namespace rainshot {
namespace {

struct Declared {
    std::string section;
    std::string name;
};

void flatten(const std::vector<Parameter>& parameters, const std::string& section,
             std::vector<Declared>& keys) {
    for (const Parameter& parameter : parameters) keys.push_back({section, parameter.name});
    for (const Parameter& parameter : parameters) {
        flatten(parameter.children, join_key_path(section, parameter.name), keys);
    }
}

/// The Damerau-Levenshtein distance counts insertions, deletions, substitutions and swaps of
/// neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
    for (size_t i = 0; i <= a.size(); ++i) {
        for (size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                                   cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a.size()][b.size()];
}

/// Counts the typos that turn `name` into `typed`. Returns nothing if there are implausibly many.
std::optional<size_t> typo_count(const std::string& typed, const std::string& name) {
    // A missing or extra unit suffix counts as one typo.
    if (name.starts_with(typed + '_') || typed.starts_with(name + '_')) return 1;
    if (typed.size() > 2 * name.size()) return std::nullopt;
    const size_t distance = edit_distance(typed, name);
    if (distance > std::max<size_t>(1, name.size() / 3)) return std::nullopt;
    return distance;
}

}  // namespace

std::string advice_for_unknown_key(std::string_view key, std::string_view section,
                                   const std::vector<Parameter>& declarations) {
    if (key.contains(':')) return "a key needs a space after its colon";
    if (const size_t dot = key.find('.'); dot != std::string_view::npos) {
        return fmt::format("dots are for --set; in a file, indent the key under {}",
                           in_quotes(key.substr(0, dot)));
    }
    std::vector<Declared> keys;
    flatten(declarations, "", keys);

    const std::string typed = lower_case(key);
    std::vector<std::string_view> neighbours;
    std::string best;
    size_t best_score = std::numeric_limits<size_t>::max();
    for (const Declared& declared : keys) {
        const bool here = declared.section == section;
        if (here) neighbours.emplace_back(declared.name);
        const auto count = typo_count(typed, declared.name);
        if (!count) continue;
        // The wrong section counts as half a typo.
        if (const size_t score = 2 * *count + (here ? 0 : 1); score < best_score) {
            best_score = score;
            if (here || !declared.section.empty()) {
                best = in_quotes(join_key_path(here ? "" : declared.section, declared.name));
            } else {
                best = fmt::format("{} at the top level", in_quotes(declared.name));
            }
        }
    }
    if (!best.empty()) return fmt::format("did you mean {}?", best);
    return fmt::format("the keys here are {}", fmt::join(neighbours, ", "));
}

}  // namespace rainshot
