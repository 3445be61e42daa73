#include <gtest/gtest.h>

#include <set>

#include "fuzz/parsers.h"
#include "support/scratch_folder.h"

namespace rainshot {
namespace {

namespace fs = std::filesystem;

TEST(Seeds, AreReadUnlessTheirNamesSayRefused) {
    for (const auto& [name, parser] : parsers()) {
        const fs::path folder = fs::path(RAINSHOT_SOURCE_DIR) / "tests/fuzz/seeds" / name;
        std::set<bool> outcomes;
        for (const fs::path& seed : fs::directory_iterator(folder)) {
            const std::string error = error_from([&, parse = parser] { parse(bytes_of(seed)); });
            EXPECT_EQ(error != "no error", seed.filename().string().starts_with("refused"))
                << seed << ": " << error;
            outcomes.insert(error == "no error");
        }
        // Without a seed to refuse, a parser that read nothing would pass.
        EXPECT_EQ(outcomes.size(), 2) << folder << " needs a good seed and a refused one";
    }
}

}  // namespace
}  // namespace rainshot
