#include "server/host/admission_book.hpp"

#include "shared/net/crypto.hpp"
#include "shared/net/text.hpp"

#include <fmt/core.h>

#include <sstream>

namespace skerry::host {
namespace {

constexpr std::string_view book_label = "skerry-admissions-1";

bool read_book_line(const std::string& line, AdmissionBook& book) {
    std::istringstream words(line);
    std::string kind;
    std::string identity;
    std::string secret_text;
    std::string name;
    words >> kind;
    if (kind != "retired") {
        words >> identity;
    }
    words >> secret_text;
    std::getline(words, name);

    const std::optional<net::Secret> secret = net::Secret::parse(secret_text);
    if (!secret) {
        return false;
    }
    if (kind == "retired") {
        book.retired.push_back(*secret);
        return true;
    }
    book.entries.push_back({.secret = *secret, .name = net::plain_name(name), .banned = kind == "banned"});
    return (kind == "admitted" || kind == "banned") && net::from_hex(identity, book.entries.back().identity);
}

} // namespace

Result<AdmissionBook> AdmissionBook::parse(const std::string& text) {
    std::istringstream lines(text);
    std::string line;
    // An editor may have ended the lines with carriage returns, which a name's cleaning also drops.
    if (!std::getline(lines, line) || net::plain_text(line, line.size()) != book_label) {
        return Error{
            fmt::format("is damaged or from a newer release: it does not start with \"{}\"", book_label)};
    }
    AdmissionBook book;
    for (int number = 2; std::getline(lines, line); ++number) {
        if (!net::plain_text(line, 1).empty() && !read_book_line(line, book)) {
            return Error{fmt::format("is damaged at line {}", number)};
        }
    }
    return book;
}

std::string AdmissionBook::text() const {
    std::string lines = fmt::format("{}\n", book_label);
    for (const net::Secret& secret : retired) {
        lines += fmt::format("retired {}\n", secret.text());
    }
    for (const Admission& entry : entries) {
        lines += fmt::format("{} {} {} {}\n", entry.banned ? "banned" : "admitted",
                             net::to_hex(entry.identity), entry.secret.text(), entry.name);
    }
    return lines;
}

} // namespace skerry::host
