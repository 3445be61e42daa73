#include "io/scenes/stl.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "base/core/text.h"
#include "io/scenes/imported_scene.h"

namespace rainshot {
namespace {

// A binary file of this size holds twenty million triangles.
constexpr size_t max_mesh_megabytes = 1024;

using Corner = std::array<float, 3>;

constexpr size_t title_bytes = 80;
constexpr size_t header_bytes = title_bytes + sizeof(uint32_t);
constexpr size_t face_bytes = 50;
static_assert(std::endian::native == std::endian::little, "binary STL is copied as it is");

bool is_valid_coordinate(double coordinate) {
    return std::abs(coordinate) <= largest_coordinate;
}

Mesh parse_binary(std::string_view bytes, const std::string& source) {
    if (bytes.size() < header_bytes) throw Error({source}, "this is too short to be an STL mesh");
    uint32_t faces = 0;
    std::memcpy(&faces, &bytes[title_bytes], sizeof(faces));
    const size_t room = (bytes.size() - header_bytes) / face_bytes;
    if (faces > room) {
        throw Error({source}, fmt::format("this is not a whole STL mesh: it promises {} "
                                          "triangles, and has room for {}",
                                          faces, room));
    }
    Mesh mesh;
    mesh.corners.resize(size_t{3} * faces);
    for (size_t face = 0; face < faces; ++face) {
        const size_t after_normal = header_bytes + face * face_bytes + sizeof(Corner);
        std::memcpy(&mesh.corners[3 * face], &bytes[after_normal], 3 * sizeof(Corner));
    }
    const auto bad = std::ranges::find_if_not(mesh.corners, [](const Corner& corner) {
        return std::ranges::all_of(corner, is_valid_coordinate);
    });
    if (bad == mesh.corners.end()) return mesh;
    throw Error({source}, fmt::format("triangle {} has a corner at {}",
                                      (bad - mesh.corners.begin()) / 3 + 1, fmt::join(*bad, ", ")));
}

/// The words of an ASCII STL. It is read in place, since it may be hundreds of megabytes.
class StlTokens {
public:
    StlTokens(std::string_view text, const std::string& source) : text_(text), source_(source) {
        advance();
    }

    bool done() const { return word_.empty(); }
    /// `keyword` is in lower case, and the text may be in either.
    bool is(std::string_view keyword) const {
        return std::ranges::equal(word_, keyword, {}, [](char letter) { return letter | 0x20; });
    }

    void advance() {
        const auto blank = [](unsigned char byte) { return byte <= ' '; };
        const auto* start = std::find_if_not(text_.begin() + end_, text_.end(), blank);
        word_ = {start, std::find_if(start, text_.end(), blank)};
        end_ = word_.end() - text_.begin();
    }
    void expect(std::string_view keyword) {
        if (!is(keyword)) throw unexpected(in_quotes(keyword));
        advance();
    }
    /// A solid's name is the rest of the line, and may be any words but the next keyword.
    void expect_with_name(std::string_view keyword) {
        const size_t line_end = text_.find_first_of("\r\n", end_);
        expect(keyword);
        while (!done() && end_ <= line_end && !is("facet")) advance();
    }
    float coordinate() {
        const auto value = parse_number(word_);
        if (!value || !is_valid_coordinate(*value)) throw unexpected("a coordinate");
        advance();
        return static_cast<float>(*value);
    }

private:
    Error unexpected(std::string_view wanted) const {
        const auto line = static_cast<int>(std::ranges::count(text_.substr(0, end_), '\n')) + 1;
        return {{source_, line},
                fmt::format("expected {}, not {}", wanted,
                            done() ? "the end of the file" : in_quotes(word_))};
    }

    std::string_view text_;
    const std::string& source_;
    std::string_view word_;
    size_t end_ = 0;
};

void read_facet(StlTokens& tokens, Mesh& mesh) {
    tokens.expect("facet");
    tokens.expect("normal");
    for (int i = 0; i < 3; ++i) tokens.advance();
    tokens.expect("outer");
    tokens.expect("loop");
    for (int i = 0; i < 3; ++i) {
        tokens.expect("vertex");
        mesh.corners.push_back({tokens.coordinate(), tokens.coordinate(), tokens.coordinate()});
    }
    tokens.expect("endloop");
    tokens.expect("endfacet");
}

Mesh parse_ascii(StlTokens tokens) {
    Mesh mesh;
    while (!tokens.done()) {
        tokens.expect_with_name("solid");
        while (!tokens.is("endsolid")) read_facet(tokens, mesh);
        tokens.expect_with_name("endsolid");
    }
    return mesh;
}

}  // namespace

Mesh parse_stl(std::string_view bytes, const std::string& source) {
    // A binary header may begin with "solid" too, but any triangle count below 2^24 has a zero
    // byte, which text never has.
    const StlTokens tokens(without_byte_order_mark(bytes), source);
    const bool ascii = tokens.is("solid") && !bytes.contains('\0');
    Mesh mesh = ascii ? parse_ascii(tokens) : parse_binary(bytes, source);
    if (mesh.corners.empty()) throw Error({source}, "this mesh has no triangles");
    return mesh;
}

Mesh read_stl(const std::filesystem::path& file) {
    return parse_stl(read_file(file, max_mesh_megabytes), file.string());
}

}  // namespace rainshot
