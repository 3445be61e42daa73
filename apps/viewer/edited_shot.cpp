#include "edited_shot.h"

#include <algorithm>
#include <utility>

#include "base/core/file_signature.h"
#include "base/core/text.h"
#include "base/params/document.h"
#include "base/params/edit.h"
#include "io/files/pending_file.h"
#include "io/scenes/import.h"
#include "keyed_value.h"

namespace rainshot {
namespace {

using namespace std::chrono_literals;

std::string key_of(std::string_view assignment) {
    return std::string(trim(assignment.substr(0, assignment.find('='))));
}

/// A list is inherited whole, so a change to one of its items needs a copy of it first.
std::vector<std::string> with_inherited_lists(const std::filesystem::path& file,
                                              const std::vector<std::string>& changes) {
    const Document document = Document::load(file);
    std::vector<std::string> all;
    for (const std::string& change : changes) {
        const auto list = document.inherited_list(key_of(change));
        if (!list || std::ranges::contains(all, *list)) continue;
        // A scene's items may name files, which a copy would look for in another folder.
        const std::filesystem::path base = document.where(key_of(*list)).source;
        if (list->starts_with("scene.") && base.parent_path() != file.parent_path()) {
            throw Error({file.string()}, "not saved, as " + key_of(*list) + " comes from " +
                                             base.string() + "; change it there");
        }
        all.push_back(*list);
    }
    all.append_range(changes);
    return all;
}

/// A file near the shot is named from the shot's folder, so that the two can move together.
std::string as_saved(const std::string& change, const std::vector<Parameter>& parameters,
                     const std::filesystem::path& shot) {
    if (!change.contains('/')) return change;
    const std::string key = key_of(change);
    const std::vector<std::filesystem::path>& files = parameter_at(parameters, key).files;
    if (files.size() != 1 || !files[0].is_absolute()) return change;
    const std::filesystem::path folder = weakly_canonical(absolute(shot).parent_path());
    const std::filesystem::path file =
        weakly_canonical(files[0].parent_path()) / files[0].filename();
    const std::filesystem::path relative = file.lexically_relative(folder);
    if (relative.string().starts_with("../../")) return change;
    return key + '=' + yaml_quoted(relative.string());
}

}  // namespace

EditedShot::EditedShot(std::filesystem::path file, Assignments flags)
    : file_(std::move(file)), flags_(std::move(flags)) {
    load({});
}

void EditedShot::load(const Assignments& changes) {
    // The signature and text are read first, so that a write during loading causes a reload.
    file_signature_ = file_signature(file_);
    std::string text = can_be_saved() ? read_file(file_, Document::max_file_megabytes) : "";
    Assignments all = flags_;
    all.append_range(changes);
    OpenShot open = open_shot(file_, all);

    parameters_ = snapshot_of([&](Schema& schema) { describe(schema, open.shot); });
    keyframes_ = keyframes_in(parameters_);
    inputs_signature_ = files_signature(open.inputs());
    open_ = std::make_shared<const OpenShot>(std::move(open));
    text_ = std::move(text);
    changes_ = changes;
    error_.clear();
}

void EditedShot::try_to_load(const Assignments& changes) {
    try {
        load(changes);
    } catch (const std::exception& failure) {
        error_ = failure.what();
    }
}

bool EditedShot::reload_if_written() {
    bool written = file_signature(file_) != file_signature_;
    // Inputs are polled less often, because a sequence may have thousands of files.
    if (const auto now = std::chrono::steady_clock::now(); now > next_inputs_poll_) {
        next_inputs_poll_ = now + 500ms;
        const uint64_t signature = files_signature(open_->inputs());
        written = std::exchange(inputs_signature_, signature) != signature || written;
    }
    if (written) try_to_load(changes_);
    return written;
}

void EditedShot::change(const Assignments& assignments) {
    Assignments changes = changes_;
    for (const std::string& assignment : assignments) {
        std::erase_if(changes, [&](const auto& old) { return key_of(old) == key_of(assignment); });
        changes.push_back(assignment);
    }
    try_to_load(changes);
}

void EditedShot::undo() {
    // The change goes even if the rest fail to load, since the file may conflict with several.
    if (!changes_.empty()) changes_.pop_back();
    try_to_load(changes_);
}

bool EditedShot::can_be_saved() const {
    return !is_importable(file_);
}

void EditedShot::save() {
    const Location where{file_.string()};
    if (!can_be_saved())
        throw Error(where, "only a YAML shot can be saved into; copy the changes as flags");
    if (changes_.empty()) return;
    std::string text = read_file(file_, Document::max_file_megabytes);
    if (text != text_)
        throw Error(where, "not saved, as the file has changed since it last loaded");
    for (const std::string& change : with_inherited_lists(file_, changes_)) {
        const std::string saved = as_saved(change, parameters_, file_);
        text = located(where, [&] { return with_assignment(text, saved); });
    }

    PendingFile pending(file_);
    pending.write(text);
    permissions(pending.temporary(), status(file_).permissions());
    pending.commit();

    // A flag outranks the file, so it would bring back the value that a change had replaced.
    for (const std::string& change : std::exchange(changes_, {})) {
        const auto covers = [&](const std::string& flag) {
            return (key_of(change) + '.').starts_with(key_of(flag) + '.');
        };
        if (std::ranges::any_of(flags_, covers)) flags_.push_back(change);
    }
    try_to_load({});
}

std::string EditedShot::as_flags() const {
    std::string words;
    for (const Assignments* assignments : {&flags_, &changes_}) {
        for (const std::string& each : *assignments) words += " --set " + shell_word(each);
    }
    return std::string(trim(words));
}

}  // namespace rainshot
