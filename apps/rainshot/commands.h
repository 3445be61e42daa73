#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/output/movie_step.h"

namespace rainshot {

/// The command line, as typed.
struct Options {
    std::string program;
    std::string input;
    std::vector<std::string> more_cuts;
    std::vector<std::string> outputs;
    std::vector<std::string> overrides;
    std::vector<std::string> passes;
    std::optional<std::string> frames;
    std::optional<int> frame;
    std::vector<int> crop;
    std::optional<std::string> vary;
    std::string background;
    std::string images;
    std::optional<int> count;
    std::string shard = "1/1";
    bool window = false;
    std::string matte;
    std::string preset = "steady";
    std::optional<std::string> fps;
    double scale = 1;
    std::string quality = "final";
    std::optional<int> threads;
    std::optional<std::string> stats;
    bool resume = false;
    MovieStep movies = MovieStep::encode;
    int chunk = 240;
    bool print = false;
    bool wait = false;
    std::vector<std::string> sbatch;
};

void init(const Options& options);
void render(const Options& options);
void preview(const Options& options);
void dataset(const Options& options);
void submit(const Options& options);
/// Becomes the viewer, and so returns only by throwing.
void view(const Options& options);
void encode(const Options& options);

}  // namespace rainshot
