#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <thread>

#include "base/core/frame_list.h"
#include "commands.h"
#include "io/files/pending_file.h"
#include "job/shot/presets.h"

namespace rainshot {
namespace {

/// Whichever thread is busy, an interrupt removes the unfinished files and ends the process.
void tidy_up_on_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited{};
        sigaction(number, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, number);  // As under nohup.
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([signals] {
        int number = 0;
        sigwait(&signals, &number);
        PendingFile::abandon_all();
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
        std::raise(number);
    }).detach();
    // A limit on file size is then an error like a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
}

CLI::App* add_command(CLI::App& app, Options& options, const char* name, const char* summary,
                      const char* example, void (*action)(const Options&)) {
    CLI::App* command =
        app.add_subcommand(name, summary)->footer(std::string("Example: ") + example);
    command->callback([&options, action] { action(options); });
    command
        ->add_option("-o,--output", options.outputs,
                     "Where to write; the extension picks the format. Repeatable")
        ->type_name("PATH")
        ->allow_extra_args(false);
    command->add_option("--set", options.overrides, "Set a key; the value is YAML. Repeatable")
        ->type_name("KEY.PATH=VALUE")
        ->allow_extra_args(false);
    command->add_option("--threads", options.threads, "Default: every core")
        ->check(CLI::Range(1, 1024));
    command->add_option("--stats", options.stats, "Write timings as JSON")->type_name("FILE");
    return command;
}

int run(int argc, char** argv) {
    CLI::App app("Rain on a window, ray traced.", "rainshot");
    app.set_version_flag("--version", "rainshot " RAINSHOT_VERSION);
    app.require_subcommand(0, 1);
    app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
        return std::string(error.what()) + "; see rainshot --help\n";
    });

    Options options{.program = argv[0]};
    CLI::App* starting =
        app.add_subcommand("init", "Write a shot to start from")
            ->footer("Example: rainshot init city.yaml --background city.jpg --preset fogged");
    starting->callback([&] { init(options); });
    starting->add_option("SHOT", options.input, "The YAML file to write")->required();
    starting
        ->add_option("--background", options.background,
                     "A photograph, panorama, sequence or movie")
        ->type_name("FILE");
    starting->add_flag("--window", options.window, "The picture is of a room, with a window in it")
        ->needs("--background");
    starting
        ->add_option("--matte", options.matte, "The same, and this is white where glass is seen")
        ->type_name("FILE")
        ->needs("--background");
    starting->add_option("--preset", options.preset, "Default: steady")
        ->transform(CLI::IsMember(
            std::vector<std::string>(preset_names.begin(), preset_names.end()), CLI::ignore_case));

    CLI::App* rendering =
        add_command(app, options, "render", "Render a shot; by default to out/<shot>.mp4",
                    "rainshot render shots/window.yaml -o 'out/f.####.exr' --frames 1-48", render);
    rendering->add_flag("--resume", options.resume, "Keep the files that are whole and current");
    const std::map<std::string, MovieStep> steps{
        {"store", MovieStep::store}, {"join", MovieStep::join}, {"skip", MovieStep::skip}};
    rendering
        ->add_option_function<std::string>(
            "--movies", [&](const std::string& name) { options.movies = steps.at(name); },
            "Store their pictures for later, join what is stored, or skip them")
        ->check(CLI::IsMember(steps));

    CLI::App* submitting = add_command(
        app, options, "submit", "Render on Slurm whatever is not yet done",
        "rainshot submit shots/window.yaml --wait -- --partition=farm --time=30", submit);
    submitting->get_option("--threads")->description("The cores that each job asks for");
    submitting->add_option("--chunk", options.chunk, "Frames for each task. Default: 240")
        ->check(CLI::Range(1, max_frame_count));
    submitting->add_flag("--print", options.print, "Show the scripts, and send nothing");
    submitting->add_flag("--wait", options.wait, "Wait for the jobs, and check every file")
        ->excludes("--print");

    for (CLI::App* command : {rendering, submitting}) {
        command->add_option("--frames", options.frames, "Such as 1-48,60. Default: the shot's")
            ->type_name("LIST");
    }

    CLI::App* previewing =
        add_command(app, options, "preview", "Render one frame; by default to out/<shot>.png",
                    "rainshot preview shots/window.yaml --set camera.f_stop=2", preview);
    previewing->add_option("--frame", options.frame, "Default: the shot's first")
        ->check(CLI::Range(0, max_frame_number));
    previewing
        ->add_option("--frames", options.frames, "A contact sheet of these, such as 1,80,160,240")
        ->type_name("LIST")
        ->excludes("--frame");
    previewing
        ->add_option("--vary", options.vary,
                     "A contact sheet of one key's values, such as seed=1-9")
        ->type_name("KEY.PATH=A,B,C");
    previewing
        ->add_option("--crop", options.crop,
                     "Only this region, in the shot's pixels from the top left")
        ->type_name("X,Y,WIDTH,HEIGHT")
        ->delimiter(',')
        ->expected(4)
        ->allow_extra_args(false)
        ->check(CLI::Range(0, 16384).description(""));
    previewing->add_option("--scale", options.scale, "Of the shot's resolution")
        ->check(CLI::Range(0.01, 4.0) & CLI::Validator(CLI::PositiveNumber).description(""));

    CLI::App* viewing = add_command(app, options, "view", "Play a shot in a window, and adjust it",
                                    "rainshot view shots/window.yaml", view);

    CLI::App* sampling =
        add_command(app, options, "dataset", "Make labelled samples from a folder of photographs",
                    "rainshot dataset shots/dataset.yaml --images photos -o out/set", dataset);
    sampling->get_option("--output")->description("The folder to write")->required()->expected(1);
    sampling->add_option("--images", options.images, "The photographs, in any format")
        ->type_name("FOLDER")
        ->required();
    sampling->add_option("--count", options.count, "Of samples. Default: one for each photograph")
        ->check(CLI::Range(1, 10'000'000));
    sampling->add_flag("--resume", options.resume, "Keep the samples that are whole and current");
    sampling->add_option("--shard", options.shard, "Make only the Ith of N shares, for a scheduler")
        ->type_name("I/N");

    for (CLI::App* command : {rendering, submitting, previewing, viewing, sampling}) {
        command->add_option("SHOT", options.input, "A YAML shot, or a .rt or .json scene")
            ->required();
        command
            ->add_option("--pass", options.passes,
                         "Write one pass to a file of its own. Repeatable")
            ->type_name("NAME=PATH")
            ->allow_extra_args(false);
        command->add_option("--quality", options.quality, "Default: final")
            ->transform(CLI::IsMember({"draft", "final", "reference"}, CLI::ignore_case));
    }

    rendering->add_option("MORE_CUTS", options.more_cuts,
                          "Shots with other frames, which go into the same outputs");

    for (const char* name : {"--output", "--pass"})
        viewing->remove_option(viewing->get_option(name));

    sampling->remove_option(sampling->get_option("--pass"));

    // CLI11 gives every word to the first list, those after -- too, but only while another is
    // empty.
    submitting->add_option_function<std::vector<std::string>>(
        "MORE_CUTS",
        [&](const std::vector<std::string>& words) {
            const auto first_option =
                std::ranges::find_if(words, [](const auto& word) { return word.starts_with('-'); });
            options.more_cuts = {words.begin(), first_option};
            options.sbatch = {first_option, words.end()};
        },
        "Shots with other frames, which go into the same outputs");
    submitting->add_option("SBATCH_OPTIONS", "After --, and passed on as they are");

    CLI::App* encoding =
        add_command(app, options, "encode", "Make a movie of numbered pictures",
                    "rainshot encode out/frames -o out/rain.mp4 --set output.crf=14", encode);
    encoding->add_option("FRAMES", options.input, "A folder, f.####.exr or f.%04d.png")->required();
    encoding->add_option("--fps", options.fps,
                         "Such as 24000/1001. Default: what the frames record, or 24");
    encoding->get_option("--output")->required();

    CLI11_PARSE(app, argc, argv);
    if (!app.get_subcommands().empty()) return EXIT_SUCCESS;
    std::fputs(app.help().c_str(), stderr);
    return EXIT_FAILURE;
}

}  // namespace
}  // namespace rainshot

int main(int argc, char** argv) {
    try {
        rainshot::tidy_up_on_signals();
        return rainshot::run(argc, argv);
    } catch (const std::bad_alloc&) {
        std::cerr << "out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
    return EXIT_FAILURE;
}
