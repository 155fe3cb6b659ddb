#include "server/host/admin/report.hpp"

#include "shared/text/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace skerry::host {
namespace {

using ReportJson = nlohmann::ordered_json;

ReportJson json_object(const Fields& fields) {
    ReportJson object = ReportJson::object();
    for (const Field& field : fields) {
        ReportJson& value = object[std::string(field.key)];
        switch (field.kind) {
        case Field::Kind::null: break;
        case Field::Kind::literal: value = ReportJson::parse(field.text); break;
        case Field::Kind::string: value = field.text; break;
        case Field::Kind::list: value = field.items; break;
        }
    }
    return object;
}

/// Prints one line with a space after each comma and colon, by joining the lines of the indented form.
std::string json_line(const ReportJson& value) {
    std::string line;
    for (const char c : value.dump(0)) {
        line.append(c != '\n' || line.ends_with(',') ? 1 : 0, c == '\n' ? ' ' : c);
    }
    return line + "\n";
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
    : key(name), text(text::plain_text(value, value.size())), kind(Kind::string) {}

Field::Field(std::string_view name, const std::vector<std::string>& values) : key(name), kind(Kind::list) {
    for (const std::string& value : values) {
        text += (text.empty() ? "" : ", ") + ReportJson(items.emplace_back(Field(name, value).text)).dump();
    }
    text = items.empty() ? "-" : text;
}

Field::Field(std::string_view name, const std::vector<std::int64_t>& values)
    : key(name), text(fmt::format("[{}]", fmt::join(values, ", "))), kind(Kind::literal) {}

Report Report::of(const Fields& fields) {
    Report report{.json = json_line(json_object(fields))};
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
    ReportJson objects;
    for (const Fields& row : rows) {
        headed.push_back(row);
        objects.push_back(json_object(row));
    }
    return {aligned(headed), json_line(objects)};
}

} // namespace skerry::host
