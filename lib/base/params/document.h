#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/error.h"
#include "base/params/node.h"
#include "base/params/schema.h"

namespace rainshot {

/// Settings as the user wrote them, before they have types. Faults are located Errors.
/// A key path is dotted, with list items by index from 0: "heroes.0.x_mm".
class Document {
public:
    static constexpr size_t max_file_megabytes = 4;

    /// The key that names a file to start from.
    static constexpr std::string_view extends_key = "extends";

    static constexpr std::string_view seed_key = "seed";

    /// The file's keys over those of the file that it extends, and `assignments` over both. A null
    /// takes back an inherited value. Random values are drawn from `seed_key`.
    static Document load(const std::filesystem::path& file,
                         const std::vector<std::string>& assignments = {});
    /// The same for text that is in no file. Its paths are relative to the working directory.
    static Document load_text(std::string_view yaml, std::string source_name,
                              const std::vector<std::string>& assignments);
    /// The text alone: it extends nothing, and no value is drawn.
    static Document parse(std::string_view yaml, std::string source_name,
                          std::filesystem::path base_folder);

    /// Applies "key.path=VALUE", where VALUE is YAML and its paths are relative to the working
    /// directory. It combines with what was there as in `underlay`. The index one past a list's
    /// end adds an item.
    void set(std::string_view assignment);

    /// Gives a key a value that is plain text, not YAML, as though the document had said it.
    void set_text(std::string_view key_path, std::string text);

    /// Takes from `defaults` what the document lacks. Sections merge key by key; a list or a map
    /// of keyframes is one value.
    void underlay(const Document& defaults);

    /// Fills the settings that `describe` declares, and refuses any other key.
    void read(const Schema::Body& describe) const;

    /// Where the key was written; the file alone if it is absent.
    Location where(std::string_view key_path) const;
    bool has(std::string_view key_path) const;

    /// The key paths whose values were drawn.
    std::vector<std::string> drawn_keys() const;

    /// The files that it extends, nearest first.
    std::vector<std::filesystem::path> bases() const;
    /// The extended file, with its own bases, that gives the key its value. Null if none does.
    const Document* base_that_sets(std::string_view key_path) const;
    /// The assignment that copies in the inherited list to which `key_path` leads, if it does.
    std::optional<std::string> inherited_list(std::string_view key_path) const;

private:
    explicit Document(YamlNode root) : root_(std::move(root)) {}

    void assign(std::string_view key_path, YamlNode value);

    void resolve(const std::vector<std::string>& assignments);
    /// `chain` holds the files that led here, this one last. A `seed` outranks its own.
    void inherit(std::vector<std::filesystem::path> chain, std::optional<int64_t> seed);
    std::optional<Document> read_base(std::vector<std::filesystem::path> chain,
                                      std::optional<int64_t> seed) const;

    YamlNode root_;
    int64_t seed_ = 1;
    std::shared_ptr<const Document> base_;
};

}  // namespace rainshot
