//! The two recorded life cycles, replayed over HTTP and compared as raw XML. The recordings lack
//! their requests, so those are written here from what the replies show.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;

use rds_sim::fake_rds::{Clock, Rds, Request, Server, SharedRds};
use serde_json::{Map, Value, json};

use crate::score::Score;

/// The default in 2023. The fake has today's.
const AUTHORITY: &str = "rds-ca-2019";

/// Each child element's name, with the list of all that have it.
fn tree(node: roxmltree::Node) -> Value {
    let mut children = Map::new();
    for child in node.children().filter(roxmltree::Node::is_element) {
        let same = children.entry(child.tag_name().name()).or_insert(json!([]));
        same.as_array_mut().unwrap().push(tree(child));
    }
    if children.is_empty() {
        node.text().unwrap_or_default().trim().into()
    } else {
        children.into()
    }
}

fn parse(xml: &str) -> Value {
    tree(roxmltree::Document::parse(xml.trim()).unwrap().root())
}

struct Replay<'a> {
    folder: &'a Path,
    rds: SharedRds,
    address: SocketAddr,
    replayed: usize,
    score: Score,
}

impl Replay<'_> {
    fn run(folder: &Path, script: impl FnOnce(&mut Replay)) -> Score {
        let (runtime, rds) =
            (tokio::runtime::Runtime::new().unwrap(), SharedRds::from(Rds::new(0)));
        let server =
            runtime.block_on(Server::bind("127.0.0.1:0", rds.clone(), Clock::Manual)).unwrap();
        let mut replay =
            Replay { folder, rds, address: server.address(), replayed: 0, score: Score::default() };
        runtime.spawn(server.run());
        script(&mut replay);
        assert_eq!(replay.replayed, folder.read_dir().unwrap().count(), "a reply was left out");
        replay.score
    }

    fn send(&self, action: &str, input: Value) -> Value {
        let query = Request::new(action, input).unwrap().to_query();
        let (mut stream, mut response) = (TcpStream::connect(self.address).unwrap(), String::new());
        write!(stream, "POST / HTTP/1.0\r\nContent-Length: {}\r\n\r\n{query}", query.len())
            .unwrap();
        stream.read_to_string(&mut response).unwrap();
        parse(response.split_once("\r\n\r\n").unwrap().1)
    }

    fn call(&mut self, number: u32, action: &str, input: &Value) {
        let reply = self.send(action, input.clone());
        self.compare(number, action, &reply);
    }

    /// A listing's pages break elsewhere than AWS's did, so the items of all of them are compared,
    /// under the envelope of the first page or the last.
    fn list(&mut self, number: u32, action: &str, inputs: &[Value], is_last_page: bool) {
        let result = format!("/{action}Response/0/{action}Result/0");
        let (mut pages, mut items) = (Vec::new(), Vec::new());
        fn items_of<'v>(page: &'v mut Value, result: &str) -> &'v mut Vec<Value> {
            let members = page.pointer_mut(result).unwrap().as_object_mut().unwrap();
            let (_, list) = members.iter_mut().find(|(name, _)| *name != "Marker").unwrap();
            list[0].as_object_mut().unwrap().values_mut().next().unwrap().as_array_mut().unwrap()
        }
        for mut input in inputs.iter().cloned() {
            loop {
                let mut page = self.send(action, input.clone());
                items.append(items_of(&mut page, &result));
                input["Marker"] = page.pointer(&result).unwrap()["Marker"][0].clone();
                pages.push(page);
                if input["Marker"].is_null() {
                    break;
                }
            }
        }
        let mut whole = pages.swap_remove(if is_last_page { pages.len() - 1 } else { 0 });
        *items_of(&mut whole, &result) = items;
        self.compare(number, action, &whole);
    }

    fn compare(&mut self, number: u32, action: &str, reply: &Value) {
        let file = self.folder.join(format!("{number}-{action}.xml"));
        let recorded = parse(&std::fs::read_to_string(file).unwrap());
        self.score.add(Score::of(&number.to_string(), &recorded, reply));
        self.replayed += 1;
    }

    fn wait(&self) {
        self.rds.lock().finish_transitions();
    }
}

fn with(base: &Value, extra: Value) -> Value {
    base.as_object()
        .unwrap()
        .clone()
        .into_iter()
        .chain(extra.as_object().unwrap().clone())
        .collect()
}

fn setting(name: &str, value: &str) -> Value {
    json!({"ParameterName": name, "ParameterValue": value, "ApplyMethod": "pending-reboot"})
}

pub fn mysql(folder: &Path) -> Score {
    let group = json!({"DBParameterGroupName": "doc-example-parameter-group"});
    let instance = json!({"DBInstanceIdentifier": "doc-example-instance"});
    let snapshot = json!({"DBSnapshotIdentifier": "doc-example-instance-8d855480-090a-4a93-970b-758cfa568737"});
    let engine = json!({"Engine": "mysql", "EngineVersion": "5.7.33"});
    let versions = [json!({"Engine": "mysql", "IncludeAll": true})];
    Replay::run(folder, |it| {
        it.call(1, "DescribeDBParameterGroups", &group);
        it.list(2, "DescribeDBEngineVersions", &versions, true);
        let family = json!({"DBParameterGroupFamily": "mysql5.7", "Description": "Example parameter group."});
        it.call(3, "CreateDBParameterGroup", &with(&group, family));
        it.list(4, "DescribeDBParameters", std::slice::from_ref(&group), false);
        it.list(8, "DescribeDBParameters", std::slice::from_ref(&group), true);
        let settings =
            [setting("auto_increment_increment", "3"), setting("auto_increment_offset", "2")];
        it.call(9, "ModifyDBParameterGroup", &with(&group, json!({"Parameters": settings})));
        it.call(10, "DescribeDBParameters", &with(&group, json!({"Source": "user"})));
        it.call(11, "DescribeDBInstances", &instance);
        it.list(12, "DescribeDBEngineVersions", &versions, true);
        let classes = ["db.m4.micro", "db.m4.10xlarge", "db.m4.16xlarge", "db.t2.micro"];
        let classes = classes.map(|class| with(&engine, json!({"DBInstanceClass": class})));
        it.list(13, "DescribeOrderableDBInstanceOptions", &classes, true);
        let settings = json!({
            "DBInstanceClass": "db.t2.micro", "StorageType": "standard", "AllocatedStorage": 5,
            "CACertificateIdentifier": AUTHORITY, "DBName": "docexampledb", "MasterUsername": "foo", "MasterUserPassword": "not-recorded",
        });
        it.call(
            15,
            "CreateDBInstance",
            &with(&with(&instance, settings), with(&engine, group.clone())),
        );
        it.call(16, "DescribeDBInstances", &instance);
        it.wait();
        it.call(457, "DescribeDBInstances", &instance);
        it.call(458, "CreateDBSnapshot", &with(&instance, snapshot.clone()));
        it.call(459, "DescribeDBSnapshots", &snapshot);
        it.wait();
        it.call(564, "DescribeDBSnapshots", &snapshot);
        it.call(565, "DeleteDBInstance", &with(&instance, json!({"SkipFinalSnapshot": true})));
        it.call(566, "DescribeDBInstances", &instance);
        it.wait();
        it.call(666, "DescribeDBInstances", &instance);
        it.call(667, "DeleteDBParameterGroup", &group);
    })
}

pub fn aurora(folder: &Path) -> Score {
    let group = json!({"DBClusterParameterGroupName": "doc-example-cpp-aurora-parameter-group"});
    let cluster = json!({"DBClusterIdentifier": "doc-example-cpp-aurora"});
    let instance = json!({"DBInstanceIdentifier": "doc-example-cpp-instance"});
    let snapshot = json!({"DBClusterSnapshotIdentifier": "doc-example-cpp-aurora-5ecbd3aa-e1eb-466f-aa5a-a6b44ce5deaa"});
    let engine = json!({"Engine": "aurora-mysql", "EngineVersion": "5.7.mysql_aurora.2.07.0"});
    let (class, skip) =
        (json!({"DBInstanceClass": "db.r3.2xlarge"}), json!({"SkipFinalSnapshot": true}));
    let versions = [json!({"Engine": "aurora-mysql", "IncludeAll": true})];
    Replay::run(folder, |it| {
        it.call(1, "DescribeDBClusterParameterGroups", &group);
        it.list(2, "DescribeDBEngineVersions", &versions, true);
        let family = json!({"DBParameterGroupFamily": "aurora-mysql5.7", "Description": "Example cluster parameter group."});
        it.call(3, "CreateDBClusterParameterGroup", &with(&group, family));
        it.list(4, "DescribeDBClusterParameters", std::slice::from_ref(&group), false);
        it.list(5, "DescribeDBClusterParameters", std::slice::from_ref(&group), true);
        let settings = json!({"Parameters": [setting("auto_increment_increment", "3")]});
        it.call(8, "ModifyDBClusterParameterGroup", &with(&group, settings));
        it.call(9, "DescribeDBClusterParameters", &with(&group, json!({"Source": "user"})));
        it.call(10, "DescribeDBClusters", &cluster);
        it.list(11, "DescribeDBEngineVersions", &versions, true);
        let user = json!({"MasterUsername": "foo", "MasterUserPassword": "not-recorded"});
        it.call(12, "CreateDBCluster", &with(&with(&cluster, user), with(&engine, group.clone())));
        it.call(13, "DescribeDBClusters", &cluster);
        it.wait();
        it.call(52, "DescribeDBClusters", &cluster);
        it.call(53, "DescribeDBInstances", &instance);
        it.list(54, "DescribeOrderableDBInstanceOptions", &[with(&engine, class.clone())], true);
        let member = with(
            &with(&cluster, instance.clone()),
            with(&class, json!({"Engine": "aurora-mysql", "CACertificateIdentifier": AUTHORITY})),
        );
        it.call(55, "CreateDBInstance", &member);
        it.call(56, "DescribeDBInstances", &instance);
        it.wait();
        it.call(448, "DescribeDBInstances", &instance);
        it.call(449, "CreateDBClusterSnapshot", &with(&cluster, snapshot.clone()));
        it.call(450, "DescribeDBClusterSnapshots", &snapshot);
        it.wait();
        it.call(625, "DescribeDBClusterSnapshots", &snapshot);
        it.call(626, "DeleteDBInstance", &with(&instance, skip.clone()));
        it.call(627, "DeleteDBCluster", &with(&cluster, skip));
        it.call(628, "DescribeDBInstances", &instance);
        it.call(629, "DescribeDBClusters", &cluster);
        it.wait();
        it.call(1532, "DescribeDBInstances", &instance);
        it.call(1533, "DescribeDBClusters", &cluster);
        it.call(1534, "DeleteDBClusterParameterGroup", &group);
    })
}
