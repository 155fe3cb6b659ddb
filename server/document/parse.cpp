#include "server/document/files.hpp"

#include "server/document/form.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

// nlohmann's parser takes no trailing commas and keeps no positions. So whatever strict JSON forbids is first
// blanked out, leaving every line where it was, and each value's line is then taken from how far the parser
// has read when its SAX interface reports the value.

namespace skerry::document {
namespace {

// This and the limit on values bound the time and the memory that a file within the size limit can take.
constexpr std::size_t most_members = 1024;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::string_view no_break_space = "\xC2\xA0";

bool mentions(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string with_plain_newlines(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        if (bytes[i] != '\r') {
            text += bytes[i];
        } else if (bytes.substr(i + 1, 1) != "\n") {
            text += '\n';
        }
    }
    return text;
}

/// The length of the comment or the unusual space that `rest` starts with.
std::size_t length_of_filler(std::string_view rest) {
    if (rest.starts_with("//")) {
        return std::min(rest.find('\n'), rest.size());
    }
    if (rest.starts_with("/*")) {
        const std::size_t close = rest.find("*/", 2);
        return close == std::string_view::npos ? close : close + 2;
    }
    if (rest.starts_with(byte_order_mark)) {
        return byte_order_mark.size();
    }
    return rest.starts_with(no_break_space) ? no_break_space.size() : 0;
}

std::size_t closing_quote(std::string_view text, std::size_t opening) {
    std::size_t i = opening + 1;
    while (i < text.size() && text[i] != '"' && text[i] != '\n') {
        i += text[i] == '\\' ? 2 : 1;
    }
    return std::min(i, text.size() - 1);
}

/// Puts the parser's complaint about a line in words that say what to do.
std::string syntax_advice(std::string_view line, std::string_view complaint) {
    for (const std::string_view curly : {"\u201C", "\u201D", "\u201E", "\u2018", "\u2019"}) {
        if (mentions(line, curly) && mentions(complaint, "invalid")) {
            return fmt::format("curly quotes ({}) are not JSON; retype them as straight ones (\")", curly);
        }
    }
    struct Advice {
        std::string_view complaint;
        std::string_view line;
        std::string_view words;
    };
    static constexpr auto advice = std::to_array<Advice>({
        {"UTF-8", "", "this text is not UTF-8; save the file as UTF-8"},
        {"U+000A", "", "this text has no closing quote (\")"},
        {"invalid string", "", R"(this text has a tab or a stray backslash; write \t or \\)"},
        {"overflow", "", "this number is too large"},
        {"expected end of input", "", "there is more after the closing }; a file holds one object"},
        {"unexpected end of input", "", "the file ends too soon; a closing } or ] is missing"},
        {"invalid literal", "/*", "this comment never ends; close it with */"},
        {"invalid literal", "```", "this is a Markdown fence; remove the lines of backticks"},
        {"invalid literal", "'", "single quotes are not JSON; use double quotes (\")"},
        {"invalid literal", "#", "a comment starts with //, and a colour goes in quotes"},
        {"expected ':'", "", "a colon (:) must follow the key"},
        {"key - unexpected number", "", "a key was expected; a decimal takes a point, not a comma: 1.5"},
        {"key - invalid literal", "", "a key goes in double quotes (\")"},
        {"invalid number", "", "this is not a number; write one like 0.5 or -2"},
        {"invalid literal", "", "words go in double quotes; true and false in lower case; numbers bare: 0.5"},
        {"unexpected ','", "", "there is a comma too many, or a value is missing"},
        {"unexpected '}'; expected ']'", "", "a list is closed with } in place of ]"},
        {"unexpected ']'; expected '}'", "", "an object is closed with ] in place of }"},
        {"expected '}'", "", "a comma is missing before this, or a closing }"},
        {"expected ']'", "", "a comma is missing before this, or a closing ]"},
        {"parsing object key", "", "a key in double quotes was expected; is a closing } missing above?"},
    });
    for (const Advice& entry : advice) {
        if (mentions(complaint, entry.complaint) && mentions(line, entry.line)) {
            return std::string(entry.words);
        }
    }
    return "a value is missing";
}

/// Receives the parser's events and builds the tree.
class TreeBuilder {
public:
    TreeBuilder(std::string file, std::string_view bytes, std::size_t most_values, Findings& findings)
        : file_(std::move(file)), text_(strict_json(bytes)), stream_(text_), most_values_(most_values),
          findings_(&findings) {}

    std::optional<Value> build() {
        if (text_.find_first_not_of(" \n\t") == std::string::npos) {
            findings_->add({Severity::error, {file_, 1}, "", "the file is empty; it needs at least {}"});
            return std::nullopt;
        }
        return nlohmann::json::sax_parse(stream_, this) ? std::move(root_) : std::nullopt;
    }

    bool null() { return scalar({.kind = ValueKind::null, .text = "null"}); }
    bool boolean(bool flag) { return scalar({.kind = ValueKind::flag, .text = flag ? "true" : "false"}); }
    bool number_integer(std::int64_t n) { return number_float(static_cast<double>(n), std::to_string(n)); }
    bool number_unsigned(std::uint64_t n) { return number_float(static_cast<double>(n), std::to_string(n)); }
    bool number_float(double n, const std::string& text) { return scalar({ValueKind::number, n, text}); }
    bool string(const std::string& text) { return scalar({.kind = ValueKind::text, .text = text}); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open({.kind = ValueKind::object}); }
    bool start_array(std::size_t /*size*/) { return open({.kind = ValueKind::list}); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(const std::string& name) {
        const Value& object = open_.back();
        key_ = name;
        member_ = std::make_shared<Place>(Place{object.place, "." + excerpt(name), line()});
        if (object.has(name)) {
            findings_->error({.place = member_}, fmt::format("repeated key, first given on line {}; keep one",
                                                             object.at(name).place->line));
        }
        return object.items.size() < most_members ||
               stop(fmt::format("an object may have at most {} keys", most_members));
    }

    bool parse_error(std::size_t /*at*/, const std::string& token, const nlohmann::json::exception& error) {
        line();
        const std::size_t start = counted_ == 0 ? 0 : text_.rfind('\n', counted_ - 1) + 1;
        const std::string_view line = std::string_view(text_).substr(start, text_.find('\n', start) - start);
        // The complaint quotes what was last read, which is the file's text and not the parser's words.
        std::string complaint = error.what();
        if (const std::size_t quote = complaint.find("last read: '"); quote != std::string::npos) {
            complaint.erase(quote, std::string_view("last read: '").size() + token.size());
        }
        const std::string near = excerpt(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
        const bool quotable = !near.empty() && !mentions(complaint, "UTF-8");
        return stop(syntax_advice(line, complaint) + (quotable ? ". The line is: " + near : ""));
    }

private:
    /// The line of the last character that the parser has read.
    std::int32_t line() {
        const std::streamoff read = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        for (; static_cast<std::streamoff>(counted_) + 1 < read; ++counted_) {
            line_ += text_[counted_] == '\n' ? 1 : 0;
        }
        return line_;
    }

    bool stop(std::string message) {
        const Place* within = member_ != nullptr || open_.empty() ? member_.get() : open_.back().place.get();
        findings_->add(
            {Severity::error, {file_, line()}, within == nullptr ? "" : within->path(), std::move(message)});
        return false;
    }

    bool open(Value value) {
        if (open_.empty()) {
            value.place = std::make_shared<Place>(Place{nullptr, file_, line()});
        } else if (open_.back().kind == ValueKind::object) {
            value.key = key_;
            value.place = std::exchange(member_, nullptr);
        } else {
            const Value& list = open_.back();
            value.place =
                std::make_shared<Place>(Place{list.place, fmt::format("[{}]", list.items.size()), line()});
        }
        if (open_.size() == max_nesting &&
            (value.kind == ValueKind::list || value.kind == ValueKind::object)) {
            open_.resize(std::min<std::size_t>(open_.size(), 2)); // The outermost key is the one to name.
            return stop(fmt::format("nested more than {} levels deep", max_nesting));
        }
        open_.push_back(std::move(value));
        return ++values_ <= most_values_ ||
               stop(fmt::format("this file may hold at most {} values", most_values_));
    }

    bool close() {
        Value value = std::move(open_.back());
        open_.pop_back();
        if (open_.empty()) {
            root_ = std::move(value);
        } else {
            open_.back().items.push_back(std::move(value));
        }
        return true;
    }

    bool scalar(Value value) { return open(std::move(value)) && close(); }

    std::string file_;
    std::string text_;
    std::istringstream stream_;
    std::size_t most_values_;
    Findings* findings_;
    std::size_t counted_ = 0;
    std::int32_t line_ = 1;
    std::size_t values_ = 0;
    std::vector<Value> open_;
    std::string key_;
    std::shared_ptr<const Place> member_; ///< Of the value that `key_` is waiting for.
    std::optional<Value> root_;
};

std::string unreadable_because(std::string_view bytes) {
    if (bytes.size() > max_file_bytes) {
        return fmt::format("the file is larger than the limit of {} MiB", max_file_bytes >> 20U);
    }
    const std::size_t first_zero = bytes.find('\0');
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") || first_zero < 4) {
        return "the file is UTF-16 or UTF-32; save it as UTF-8";
    }
    return first_zero == std::string_view::npos ? "" : "the file has zero bytes in it; save it as UTF-8 text";
}

} // namespace

std::string strict_json(std::string_view bytes) {
    std::string text = with_plain_newlines(bytes);
    char previous = '[';
    char* comma_after_value = nullptr;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == ' ' || c == '\n' || c == '\t') {
            continue;
        }
        const std::size_t filler = length_of_filler(std::string_view(text).substr(i));
        if (filler == std::string_view::npos) {
            break; // The parser reports the comment that never closes.
        }
        if (filler > 0) {
            std::ranges::replace_if(
                std::span(text).subspan(i, filler), [](char b) { return b != '\n'; }, ' ');
            continue;
        }
        if ((c == '}' || c == ']') && comma_after_value != nullptr) {
            *comma_after_value = ' ';
        }
        comma_after_value = c == ',' && !mentions("[{,:", {&previous, 1}) ? &text[i] : nullptr;
        previous = c;
        i = c == '"' ? closing_quote(text, i) : i;
    }
    return text;
}

std::optional<Value> parse(const std::string& file, std::string_view bytes, Findings& findings,
                           std::size_t most_values) {
    if (std::string reason = unreadable_because(bytes); !reason.empty()) {
        findings.add({Severity::error, {file, 1}, "", std::move(reason)});
        return std::nullopt;
    }
    std::optional<Value> root = TreeBuilder(file, bytes, most_values, findings).build();
    if (!root) {
        return std::nullopt;
    }
    if (root->kind != ValueKind::object) {
        findings.error(*root, "a file holds one object: { ... }");
        return std::nullopt;
    }
    if (const Value* format = root->find("format"); format != nullptr && format->number > format_version) {
        findings.error(*format, fmt::format("the file is of format {}, and this release reads up to {}; "
                                            "use a newer Skerry",
                                            format->text, format_version));
        return std::nullopt;
    }
    return root;
}

} // namespace skerry::document
