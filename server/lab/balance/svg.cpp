#include "server/lab/balance/svg.hpp"

#include "shared/text/text.hpp"

#include <fmt/format.h>

#include <array>

namespace skerry::lab {
namespace {

constexpr std::size_t longest_label = 200;

std::string xml_text(std::string_view words) {
    std::string escaped;
    for (const char c : text::plain_text(words, longest_label)) {
        escaped += c == '&' || c == '<' || c == '>' ? fmt::format("&#{};", int{c}) : std::string(1, c);
    }
    // XML forbids U+FFFE and U+FFFF, although they are valid UTF-8.
    for (const std::string_view forbidden : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {
        for (std::size_t at = escaped.find(forbidden); at != std::string::npos;
             at = escaped.find(forbidden)) {
            escaped.erase(at, forbidden.size());
        }
    }
    return escaped;
}

std::string point_list(std::span<const Svg::Point> points) {
    std::string list;
    for (const auto [x, y] : points) {
        list += fmt::format("{}{:.1f},{:.1f}", list.empty() ? "" : " ", x, y);
    }
    return list;
}

} // namespace

void Svg::line(std::span<const Point> points, std::string_view colour, double width) {
    body_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"/>)",
                         point_list(points), colour, width) +
             '\n';
}

void Svg::line(Point from, Point to, std::string_view colour, double width) {
    line(std::array{from, to}, colour, width);
}

void Svg::shade(std::span<const Point> points, std::string_view colour) {
    body_ +=
        fmt::format(R"(<polygon points="{}" fill="{}" fill-opacity="0.2"/>)", point_list(points), colour) +
        '\n';
}

void Svg::dot(Point at, std::string_view colour) {
    body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="{}"/>)", at.x, at.y, colour) + '\n';
}

void Svg::text(Point at, std::string_view words, const Font& font) {
    body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" font-size="{}" font-weight="{}" )"
                         R"(fill="{}">{}</text>)",
                         at.x, at.y, font.anchor, font.size, font.bold ? "bold" : "normal", font.colour,
                         xml_text(words)) +
             '\n';
}

std::string Svg::document(Point size, std::string_view title) const {
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
        " font-family=\"sans-serif\">\n<title>{2}</title>\n"
        "<rect width=\"{0}\" height=\"{1}\" fill=\"#ffffff\"/>\n{3}</svg>\n",
        size.x, size.y, xml_text(title), body_);
}

} // namespace skerry::lab
