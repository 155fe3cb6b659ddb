#include "tests/fuzz/targets/target.hpp"

#include <algorithm>

namespace skerry::fuzz {
namespace {

constexpr std::string_view piece_mark = "\n%%%%\n";

} // namespace

std::vector<ByteView> pieces_of(ByteView input) {
    const std::string text = text_in(input);
    std::vector<ByteView> pieces;
    for (std::size_t at = 0; at <= text.size(); at += pieces.back().size() + piece_mark.size()) {
        pieces.push_back(input.subspan(at, std::min(text.find(piece_mark, at), text.size()) - at));
    }
    return pieces;
}

Bytes joined(const std::vector<Bytes>& pieces) {
    std::string text;
    for (const Bytes& piece : pieces) {
        text += piece_mark;
        text += text_in(piece);
    }
    return bytes_of(std::string_view(text).substr(piece_mark.size()));
}

} // namespace skerry::fuzz
