#include "client/view/scene/sprite.hpp"

#include "client/view/draw/geometry.hpp"

namespace skerry::view {
namespace {

constexpr float rim_width = 0.04F;

bool lists(const std::vector<world::ClipId>& clips, world::ClipId clip) {
    return std::ranges::find(clips, clip) != clips.end();
}

/// `side` is -1 for a mirrored part's twin, so that legs take turns.
Pen in_motion(const Pen& pen, const world::Part& part, const Pose& pose, float side) {
    using world::PartMotion;
    const float amount = real(part.amount.value());
    const double beats = pose.seconds * part.rate.value();
    switch (part.motion) {
    case PartMotion::step: return pen.moved({0.18F * amount * side * pose.pace * wave(2.5 * beats), 0});
    case PartMotion::wag: return pen.turned(0.35F * amount * wave(beats));
    case PartMotion::flap: return pen.scaled({1, 1 - 0.25F * amount * (1 + wave(2.5 * beats))});
    case PartMotion::pulse: return pen.scaled(1 + 0.1F * amount * wave(beats));
    case PartMotion::spin: return pen.turned(full_turn * real(std::fmod(beats * part.amount.value(), 1.0)));
    case PartMotion::thrust: return pen.moved({amount * pose.attack * (pose.attack < 0 ? 0.2F : 0.4F), 0});
    case PartMotion::swing: return pen.turned(-amount * pose.attack);
    case PartMotion::swell: return pen.scaled(1 + 0.5F * amount * std::max(-pose.attack, 0.0F));
    case PartMotion::unfold:
        return pen.scaled(amount < 0 ? 1 + amount * pose.clip_played : 1 - amount * (1 - pose.clip_played));
    default: return pen;
    }
}

void draw_stroke(const Pen& pen, std::span<const Point> points, float width, Colour colour) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        pen.disc(points[i], width / 2, colour);
        if (i > 0) {
            pen.line(points[i - 1], points[i], width, colour);
        }
    }
}

} // namespace

Sprite::Sprite(const world::Model& model, std::shared_ptr<const Flipbook> flipbook)
    : flipbook_(std::move(flipbook)), use_(model.sheet.value_or(world::SheetUse{})),
      u_per_pixel_(real(model.scale.value()) / real(use_.pixels_per_u)) {
    const float scale = real(model.scale.value());
    for (const world::Part& part : model.look) {
        Piece piece{.part = part,
                    .pivot = in_u(part.at) * scale,
                    .radii = in_u(part.radii) * scale,
                    .width = in_u(part.width) * scale};
        radius_ = std::max(radius_, length(piece.pivot) + std::max(piece.radii.x, piece.radii.y));
        for (const Vec2 point : part.points) {
            piece.points.push_back(in_u(point) * scale - piece.pivot);
            radius_ = std::max(radius_, length(in_u(point) * scale));
        }
        if (part.shape == world::PartShape::polygon) {
            piece.triangles = triangulate(piece.points);
        }
        pieces_.push_back(std::move(piece));
    }
    if (flipbook_ != nullptr) {
        const Box bounds = flipbook_->resting_bounds();
        radius_ = std::max(-bounds.min.x, bounds.max.x) * u_per_pixel_;
    }
}

float Sprite::reach() const {
    return flipbook_ != nullptr ? flipbook_->reach() * u_per_pixel_ * std::numbers::sqrt2_v<float> : radius_;
}

float Sprite::stature() const {
    const bool stands = flipbook_ != nullptr && use_.turning != world::Turning::rotate;
    return stands ? -flipbook_->resting_bounds().min.y * u_per_pixel_ : 0;
}

void Sprite::draw_frame(const Pen& pen, const Pose& pose, Tint tint) const {
    const world::SheetFrame& frame = flipbook_->frame_at(pose.clip, pose.clip_stepped, pose.seconds);
    const float faces = radians(use_.faces);
    // The margin keeps a body that faces straight up or down from flipping to and fro.
    const bool faces_left = std::cos(pose.facing) < -0.05F;
    const bool drawn_left = std::cos(faces) < -0.05F;
    pen.stamp({.image = flipbook_->image(),
               .part = Box::sized({real(frame.x), real(frame.y)}, {real(frame.width), real(frame.height)}),
               .pivot = pivot_of(frame),
               .scale = u_per_pixel_,
               .angle = use_.turning == world::Turning::rotate ? pose.facing - faces : 0,
               .mirrored = use_.turning == world::Turning::mirror && faces_left != drawn_left,
               .tint = tint});
}

void Sprite::draw(const Pen& pen, const Pose& pose, Tint tint) const {
    if (flipbook_ != nullptr) {
        draw_frame(pen, pose, tint);
        return;
    }
    for (const Piece& piece : pieces_) {
        const world::Part& part = piece.part;
        if ((part.only_in.empty() || lists(part.only_in, pose.clip)) && !lists(part.hidden_in, pose.clip)) {
            draw_posed(pen, piece, pose, tint);
        }
    }
}

bool Sprite::has_parts_for(world::ClipId clip) const {
    return std::ranges::any_of(pieces_,
                               [clip](const Piece& piece) { return lists(piece.part.only_in, clip); });
}

void Sprite::draw_parts_for(const Pen& pen, const Pose& pose) const {
    for (const Piece& piece : pieces_) {
        if (lists(piece.part.only_in, pose.clip)) {
            draw_posed(pen, piece, pose, {});
        }
    }
}

void Sprite::draw_posed(const Pen& pen, const Piece& piece, const Pose& pose, Tint tint) {
    // Light comes from the top left of the screen, whichever way the body faces.
    const Point light = polar(-0.7F * pi - pose.facing);
    const Colour colour = mix(piece.part.colour, tint.colour, tint.strength);
    for (const float side : {1.0F, -1.0F}) {
        if (side > 0 || piece.part.mirrored) {
            const Pen at_pivot = pen.turned(pose.facing).scaled({1, side}).moved(piece.pivot);
            draw_piece(in_motion(at_pivot, piece.part, pose, side), piece, colour, light * Point{1, side});
        }
    }
}

void Sprite::draw_piece(const Pen& pen, const Piece& piece, Colour colour, Point light) {
    const bool outlined = piece.part.outlined;
    const Colour rim = darker(colour, 0.78F);
    switch (piece.part.shape) {
    case world::PartShape::ellipse:
        if (outlined) {
            pen.ellipse({}, piece.radii + Point{rim_width, rim_width}, rim);
            pen.ellipse({}, piece.radii, darker(colour, 0.22F));
            pen.ellipse(light * piece.radii * 0.16F, piece.radii * 0.84F, colour);
            pen.ellipse(light * piece.radii * 0.42F, piece.radii * 0.36F, lighter(colour, 0.2F));
        } else {
            pen.ellipse({}, piece.radii, colour);
        }
        break;
    case world::PartShape::polygon:
        if (outlined) {
            pen.loop(piece.points, 2 * rim_width, rim);
            for (const Point corner : piece.points) {
                pen.diamond(corner, {rim_width, rim_width}, rim);
            }
        }
        for (std::size_t i = 0; i < piece.triangles.size(); i += 3) {
            pen.triangle(piece.triangles[i], piece.triangles[i + 1], piece.triangles[i + 2], colour);
        }
        break;
    case world::PartShape::line:
        if (outlined) {
            draw_stroke(pen, piece.points, piece.width + 2 * rim_width, rim);
        }
        draw_stroke(pen, piece.points, piece.width, colour);
        break;
    }
}

std::vector<Sprite> sprites_of(const world::Catalogue& catalogue) {
    std::vector<std::shared_ptr<const Flipbook>> flipbooks(catalogue.sheets.size());
    std::ranges::transform(catalogue.sheets, flipbooks.begin(), Flipbook::unpack);
    std::vector<Sprite> sprites;
    sprites.reserve(catalogue.models.size());
    for (const world::Model& model : catalogue.models) {
        sprites.emplace_back(model, model.sheet ? flipbooks[model.sheet->sheet] : nullptr);
    }
    return sprites;
}

} // namespace skerry::view
