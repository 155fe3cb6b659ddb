#include "tests/fuzz/targets/target.hpp"

#include <algorithm>
#include <vector>

namespace skerry::fuzz {
namespace {

constexpr std::string_view piece_mark = "\n%%%%\n";

constexpr std::array extreme_numbers{
    "0",   "-1",  "0.001", "0.034", "0.2",  "1",     "2",     "4",       "10",         "60",    "100", "180",
    "255", "360", "1000",  "1024",  "3600", "10000", "65536", "1000000", "2147483647", "-1000", "1e30"};

struct Token {
    std::size_t at = 0;
    std::size_t size = 0;
};

struct Tokens {
    std::vector<Token> numbers;
    std::vector<Token> words;  ///< With their quotes.
    std::vector<Token> fields; ///< A key, its number and the comma after it.
};

Tokens tokens_of(const std::string& text) {
    constexpr const char* numeric = "-.0123456789";
    Tokens tokens;
    for (std::size_t at = 0; (at = text.find_first_of("\"-0123456789", at)) != std::string::npos;) {
        const bool quoted = text[at] == '"';
        const std::size_t end = quoted ? std::min(text.find('"', at + 1), text.size() - 1) + 1
                                       : std::min(text.find_first_not_of(numeric, at), text.size());
        (quoted ? tokens.words : tokens.numbers).push_back({at, end - at});
        if (const Token key = tokens.words.empty() ? Token{} : tokens.words.back();
            !quoted && text[end] == ',' && key.at + key.size + 2 == at) {
            tokens.fields.push_back({key.at, end + 1 - key.at});
        }
        at = end;
    }
    return tokens;
}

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

std::string mutate_json(std::string text, Random& random) {
    const auto [numbers, words, fields] = tokens_of(text);
    if (numbers.empty() || words.empty()) {
        return text;
    }
    const auto any_of = [&](const auto& choices) { return choices[random.below(std::ssize(choices))]; };
    const auto text_of = [&](Token token) { return text.substr(token.at, token.size); };
    const std::int32_t roll = random.below(fields.empty() ? 6 : 8);
    const Token old = roll < 5 ? any_of(numbers) : any_of(roll == 5 ? words : fields);
    switch (roll) {
    case 5: return text.replace(old.at, old.size, text_of(any_of(words)));
    case 6: return text.insert(old.at, text_of(any_of(fields)));
    case 7: return text.erase(old.at, old.size);
    default: return text.replace(old.at, old.size, any_of(extreme_numbers));
    }
}

} // namespace skerry::fuzz
