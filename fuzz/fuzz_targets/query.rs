//! Each line is one Query request to the same fake. What decodes must survive a round trip.
#![no_main]

use fake_rds::{Rds, Request};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut rds = Rds::new(0);
    for request in bytes.split(|byte| *byte == b'\n').flat_map(Request::from_query) {
        let again = Request::from_query(request.to_query().as_bytes()).expect("it decoded once");
        assert_eq!(again.input(), request.input());
        rds.call("us-east-1", &request).ok();
        rds.finish_transitions();
    }
});
