#include "server/document/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace skerry::document {

std::string shown_number(double number) {
    return fmt::format("{}", std::round(number * 100) / 100 + 0.0); // Adding zero turns -0 into 0.
}

Quantity<double> plain_number(double min, double max, std::string_view unit) {
    constexpr auto same = [](double number) { return number; };
    return {min, max, unit, same, same};
}

Quantity<std::int32_t> whole(double min, double max) {
    return {min,
            max,
            "",
            [](double number) { return static_cast<std::int32_t>(number); },
            [](std::int32_t field) { return static_cast<double>(field); },
            FormKind::whole};
}

Quantity<Length> distance(double min, double max) {
    return {min, max, "u", core::from_u, core::to_u};
}

Quantity<Speed> speed(double min) {
    return {min, 100, "u a second", [](double number) { return Speed{core::from_u(number)}; },
            [](Speed field) { return core::to_u(field.per_second); }};
}

Quantity<Ticks> seconds(double min, double max) {
    return {min, max, "seconds", Ticks::from_seconds, [](Ticks field) { return field.seconds(); }};
}

Quantity<Ticks> duration(double max) {
    Quantity<Ticks> quantity = seconds(0.01, max);
    quantity.convert = [](double number) { return std::max(Ticks::from_seconds(number), one_tick); };
    return quantity;
}

Quantity<Ratio> factor(double min, double max) {
    return {min, max, "", Ratio::from, [](Ratio field) { return field.value(); }};
}

Quantity<Ratio> fraction() {
    return factor(0, 1).because("it is a fraction, so 25% is 0.25");
}

Quantity<Ratio> weight(double min) {
    Quantity<Ratio> quantity = factor(min, 10'000);
    quantity.convert = [](double number) { return std::max(Ratio::from(number), Ratio{number > 0 ? 1 : 0}); };
    return quantity;
}

Quantity<Angle> degrees(double min, double max) {
    return {min, max, "degrees", Angle::from_degrees, [](Angle field) { return field.degrees(); }};
}

Quantity<Angle> direction() {
    return degrees(-360, 360);
}

world::Colour HexColour::read(const Value& value) {
    const std::string digits = value.text.substr(1) + "ff";
    const auto channel = [&](std::size_t index) {
        std::uint8_t level = 0;
        std::from_chars(&digits[2 * index], &digits[2 * index + 2], level, 16);
        return level;
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

std::string HexColour::show(world::Colour field) {
    return fmt::format("\"#{:02x}{:02x}{:02x}\"", field.r, field.g, field.b);
}

Form tuple_form(std::string_view label, std::size_t count, Form each) {
    Form form{FormKind::list, static_cast<double>(count), static_cast<double>(count), label};
    form.parts.push_back(std::move(each));
    return form;
}

Vec2 Point::read(const Value& value) {
    return {core::from_u(value.items[0].number), core::from_u(value.items[1].number)};
}

world::TileRect Rectangle::read(const Value& value) {
    const auto edge = [&](std::size_t index) { return static_cast<std::int32_t>(value.items[index].number); };
    return {std::min(edge(0), edge(2)), std::min(edge(1), edge(3)), std::max(edge(0), edge(2)),
            std::max(edge(1), edge(3))};
}

std::vector<const Value*> one_or_more(const Value& value) {
    return value.kind == ValueKind::list ? list_of(reference, value.items.size()).read(value)
                                         : std::vector{&value};
}

} // namespace skerry::document
