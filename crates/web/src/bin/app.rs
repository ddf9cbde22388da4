//! The page.

fn main() {
    faultline_web::start_page();
}
