#include "io/scenes/json_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

namespace rainshot {
namespace {

using Kind = YamlNode::Kind;

constexpr size_t deepest = 64;
constexpr size_t most_values = 2'000'000;

/// The library keeps no positions, so they come from how far it has read the stream.
class JsonTreeBuilder final : public nlohmann::json::json_sax_t {
public:
    JsonTreeBuilder(const std::string& text, YamlOrigin origin)
        : text_(text), stream_(text), origin_(std::make_shared<YamlOrigin>(std::move(origin))) {}

    YamlNode build() && {
        nlohmann::json::sax_parse(stream_, this);
        return std::move(open_.front().children.front());
    }

    bool null() override { return add(Kind::null); }
    bool boolean(bool value) override { return scalar(value); }
    bool number_integer(number_integer_t value) override { return scalar(value); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(value); }
    bool number_float(number_float_t /*value*/, const string_t& text) override {
        return scalar(text);
    }
    bool string(string_t& text) override { return scalar(text); }
    bool binary(binary_t& /*bytes*/) override { return false; }  // JSON text has none.
    bool start_object(size_t /*count*/) override { return add(Kind::map); }
    bool start_array(size_t /*count*/) override { return add(Kind::list); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override {
        key_ = name;
        next_token();
        return true;
    }
    bool parse_error(size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        // The library's message starts with its own error code and position, which are cut off.
        const std::string_view message = error.what();
        const size_t cause = std::min(message.find("syntax error"), message.find("number overf"));
        throw Error(next_token(), fmt::format("bad JSON: {:.200}",
                                              message.substr(std::min(cause, message.size()))));
    }

private:
    /// Where the token just read began.
    Location next_token() {
        const size_t start = std::min(text_.find_first_not_of(" \t\n,:", read_), text_.size());
        for (; counted_ < start; ++counted_) {
            if (text_[counted_] != '\n') continue;
            ++line_;
            line_start_ = counted_ + 1;
        }
        read_ = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        return {origin_->name, line_, static_cast<int>(start - line_start_) + 1};
    }

    template <class Value>
    bool scalar(const Value& value) {
        return add(Kind::scalar, fmt::to_string(value));
    }

    bool add(Kind kind, std::string text = {}) {
        const Location where = next_token();
        if (open_.size() > deepest)
            throw Error(where, fmt::format("this is nested more than {} deep", deepest));
        if (++values_ > most_values)
            throw Error(where, fmt::format("there are more than {} values", most_values));
        const bool container = kind == Kind::map || kind == Kind::list;
        (container ? open_ : open_.back().children)
            .push_back({.kind = kind,
                        .key = std::exchange(key_, {}),
                        .text = std::move(text),
                        .origin = origin_,
                        .line = where.line,
                        .column = where.column});
        return true;
    }

    bool close() {
        next_token();
        YamlNode whole = std::move(open_.back());
        open_.pop_back();
        open_.back().children.push_back(std::move(whole));
        return true;
    }

    const std::string& text_;
    std::istringstream stream_;
    std::shared_ptr<const YamlOrigin> origin_;
    std::vector<YamlNode> open_ = std::vector<YamlNode>(1);  ///< `open_[0]` holds the root.
    std::string key_;
    size_t values_ = 0;
    size_t read_ = 0;
    size_t counted_ = 0;
    size_t line_start_ = 0;
    int line_ = 1;
};

}  // namespace

YamlNode parse_json(const std::string& text, const std::filesystem::path& file) {
    return JsonTreeBuilder(text, {file.string(), file.parent_path(), YamlOrigin::Syntax::json})
        .build();
}

}  // namespace rainshot
