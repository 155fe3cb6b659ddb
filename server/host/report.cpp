#include "server/host/report.hpp"

#include "server/content/document/value.hpp"
#include "shared/net/text.hpp"

#include <algorithm>

namespace skerry::host {
namespace {

std::string json_object(const Fields& fields) {
    std::string members;
    for (const Field& field : fields) {
        members += fmt::format("{}\"{}\": {}", members.empty() ? "" : ", ", field.key, field.json);
    }
    return "{" + members + "}";
}

std::string aligned(const std::vector<Fields>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Fields& row : rows) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].text.size());
        }
    }
    std::string lines;
    for (const Fields& row : rows) {
        for (std::size_t column = 0; column + 1 < widths.size(); ++column) {
            lines += fmt::format("{:{}}  ", row[column].text, widths[column]);
        }
        lines += row.back().text + "\n";
    }
    return lines;
}

} // namespace

Field::Field(std::string_view name, std::string_view value)
    : key(name), text(net::plain_text(value, value.size())), json(content::in_quotes(text)) {}

Field::Field(std::string_view name, const std::vector<std::string>& items) : key(name) {
    for (const std::string& item : items) {
        text += (text.empty() ? "" : ", ") + Field(name, item).json;
    }
    json = "[" + text + "]";
    text = items.empty() ? "-" : text;
}

Report Report::of(const Fields& fields) {
    Report report{.json = json_object(fields) + "\n"};
    for (const Field& field : fields) {
        report.text += fmt::format("{}: {}\n", field.key, field.text);
    }
    return report;
}

Report Report::table(const std::vector<Fields>& rows, std::string_view if_empty) {
    if (rows.empty()) {
        return {fmt::format("{}\n", if_empty), "[]\n"};
    }
    std::vector<Fields> headed(1);
    for (const Field& field : rows.front()) {
        headed.front().emplace_back(field.key, field.key);
    }
    std::string objects;
    for (const Fields& row : rows) {
        headed.push_back(row);
        objects += (objects.empty() ? "" : ", ") + json_object(row);
    }
    return {aligned(headed), "[" + objects + "]\n"};
}

} // namespace skerry::host
