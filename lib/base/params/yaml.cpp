#include "base/params/yaml.h"

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "base/core/text.h"

namespace rainshot {
namespace {

using Kind = YamlNode::Kind;
constexpr size_t npos = std::string_view::npos;
constexpr size_t max_depth = 32;
constexpr size_t max_tree_bytes = size_t{64} << 20U;

std::string_view rest_of_line(std::string_view text, int position) {
    text.remove_prefix(std::min(static_cast<size_t>(std::max(position, 0)), text.size()));
    return text.substr(0, text.find('\n'));
}

/// The "####.exr" of `image: ####.exr`, which YAML reads as a comment.
std::string_view commented_out_file(std::string_view line) {
    const size_t start = line.find("##");
    if (start == npos || start != line.find('#')) return {};
    const std::string_view word = line.substr(start, line.find(' ', start) - start);
    return word.find('.') == npos ? std::string_view() : word;
}

/// `text` starts at a quoted or block scalar, or at its anchor.
bool has_unclosed_quote(std::string_view text) {
    const size_t start = text.find_first_of("\"'|>");
    if (start == npos || text[start] == '|' || text[start] == '>') return false;
    const char quote = text[start];
    for (size_t i = start + 1; i < text.size(); ++i) {
        if (quote == '"' ? text[i] == '\\' : text.substr(i).starts_with("''")) {
            ++i;
        } else if (text[i] == quote) {
            return false;
        }
    }
    return true;
}

/// Applies `<<`: the map's own keys win, then those of the earlier donors.
void expand_merge_key(YamlNode& map) {
    const auto merge = std::ranges::find(map.children, "<<", &YamlNode::key);
    if (merge == map.children.end()) return;
    const Location where = merge->where();
    std::vector<YamlNode> donors =
        merge->kind == Kind::list ? merge->children : std::vector{*merge};
    map.children.erase(merge);
    for (YamlNode& donor : donors) {
        if (donor.kind != Kind::map) throw Error(where, "\"<<\" needs a map, or an alias of one");
        for (YamlNode& child : donor.children) {
            if (map.find(child.key) == nullptr) map.children.push_back(std::move(child));
        }
    }
}

/// Builds the tree from the parser's events, so that budgets apply before memory is spent.
class YamlTreeBuilder final : public YAML::EventHandler {
public:
    YamlTreeBuilder(std::string_view text, YamlOrigin origin)
        : text_(text), root_{.origin = std::make_shared<const YamlOrigin>(std::move(origin))} {}

    YamlNode take_root() { return std::move(root_); }
    Location where(const YAML::Mark& mark) const { return node_at(mark, Kind::null).where(); }

    void OnDocumentStart(const YAML::Mark& mark) override {
        if (std::exchange(started_, true)) {
            throw Error(where(mark),
                        "a second YAML document starts here; look for \"---\", a stray comma, or "
                        "a key indented less than the first one");
        }
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        YamlNode node = node_at(mark, Kind::null);
        if (!open_.empty() && open_.back().key) {
            node.text = commented_out_file(rest_of_line(text_, open_.back().key_position));
        }
        add(std::move(node), mark, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto target = anchors_.find(anchor);
        if (target == anchors_.end()) throw Error(where(mark), "an alias cannot contain itself");
        charge_copy(target->second, open_.size(), mark);
        add(target->second, mark, YAML::NullAnchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        if (tag == "!" && has_unclosed_quote(text_.substr(mark.pos))) {
            throw Error(where(mark), "this quote is never closed");
        }
        if (tag.starts_with('!') && tag != "!") {
            throw Error(where(mark), "put a value that starts with \"!\" in quotes");
        }
        if (std::ranges::any_of(value, [](unsigned char byte) { return byte < ' '; })) {
            throw Error(where(mark),
                        "this text holds a line break or a control character; a backslash makes "
                        "one inside double quotes, but not inside single quotes");
        }
        YamlNode node = node_at(mark, Kind::scalar);
        node.text = value;
        add(std::move(node), mark, anchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Kind::list, mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Kind::map, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Collection {
        YamlNode node;
        YAML::Mark mark;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::optional<YamlNode> key{};  ///< A key is held here until its value arrives.
        int key_position = 0;
        std::map<std::string, int> key_lines{};
    };

    YamlNode node_at(const YAML::Mark& mark, Kind kind) const {
        return {
            .kind = kind, .origin = root_.origin, .line = mark.line + 1, .column = mark.column + 1};
    }

    void check_depth(size_t depth, const YAML::Mark& mark) const {
        if (depth <= max_depth) return;
        throw Error(where(mark), fmt::format("values are nested more than {} deep", max_depth));
    }

    void charge(const YamlNode& node, const YAML::Mark& mark) {
        bytes_ += sizeof(YamlNode) + node.key.size() + node.text.size();
        if (bytes_ > max_tree_bytes) {
            throw Error(where(mark), "there are too many values, counting those behind aliases");
        }
    }

    void charge_copy(const YamlNode& node, size_t depth, const YAML::Mark& mark) {
        check_depth(depth, mark);
        charge(node, mark);
        for (const YamlNode& child : node.children) charge_copy(child, depth + 1, mark);
    }

    void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        check_depth(open_.size() + 1, mark);
        open_.push_back({node_at(mark, kind), mark, anchor});
    }

    void close() {
        Collection closed = std::move(open_.back());
        open_.pop_back();
        if (closed.node.kind == Kind::map) expand_merge_key(closed.node);
        add(std::move(closed.node), closed.mark, closed.anchor);
    }

    void add(YamlNode node, const YAML::Mark& mark, YAML::anchor_t anchor) {
        charge(node, mark);
        if (anchor != YAML::NullAnchor) {
            charge_copy(node, 0, mark);
            anchors_[anchor] = node;
        }
        if (open_.empty()) {
            root_ = std::move(node);
            return;
        }
        Collection& parent = open_.back();
        if (parent.node.kind == Kind::map) {
            if (!parent.key) {
                hold_key(parent, std::move(node), mark);
                return;
            }
            node.key = std::move(parent.key->text);
            node.line = parent.key->line;
            node.column = parent.key->column;
            parent.key.reset();
        }
        parent.node.children.push_back(std::move(node));
    }

    static void hold_key(Collection& map, YamlNode key, const YAML::Mark& mark) {
        if (key.kind != Kind::scalar) throw Error(key.where(), "expected the name of a key");
        const auto [first, is_new] = map.key_lines.emplace(key.text, key.line);
        if (!is_new) {
            throw Error(key.where(), fmt::format("repeated key {}; it is already on line {}",
                                                 in_quotes(key.text), first->second));
        }
        map.key = std::move(key);
        map.key_position = mark.pos;
    }

    std::string_view text_;
    YamlNode root_;
    std::vector<Collection> open_;
    std::map<YAML::anchor_t, YamlNode> anchors_;
    size_t bytes_ = 0;
    bool started_ = false;
};

/// yaml-cpp's messages name its own state, not the mistake that led there.
std::string_view likely_cause(const YAML::Exception& fault, std::string_view text) {
    const std::string_view line = rest_of_line(text, fault.mark.pos - fault.mark.column);
    if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != npos) {
        return "indent with spaces, not tabs";
    }
    // The parser may stumble only on the line after such a space.
    if (text.find("\u00a0") != npos) return "replace the file's no-break spaces with plain ones";
    if (fault.msg.find("escape") != npos || fault.msg.find("hex") != npos) {
        return "put text that has backslashes in single quotes";
    }
    if (line.find(" %") != npos || line.find("}.") != npos) {
        return R"(put a value that starts with "%" or "{" in quotes)";
    }
    return "check the indentation, brackets and quotes, and that a space follows each colon";
}

}  // namespace

YamlNode parse_yaml(std::string_view text, YamlOrigin origin) {
    YamlTreeBuilder builder(text, std::move(origin));
    try {
        std::istringstream stream{std::string(text)};
        YAML::Parser parser(stream);
        // The second call meets whatever the first left unread, which the builder refuses.
        if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
    } catch (const YAML::Exception& fault) {
        throw Error(builder.where(fault.mark),
                    fmt::format("invalid YAML ({}); {}", fault.msg, likely_cause(fault, text)));
    }
    return builder.take_root();
}

}  // namespace rainshot
