//! CloudFormation's declared properties are created on the fake, and the live ones read back as
//! Cloud Control names them.

use std::path::Path;

use rds_sim::fake_rds::{Rds, Request};
use serde_json::{Map, Value, json};

use crate::score::Score;

/// A property, and its path in a description. `*` takes each item of a list.
const READ_AS: &str = "DBClusterParameterGroupName=DBClusterParameterGroup \
    DBClusterResourceId=DbClusterResourceId DBParameterGroupName=DBParameterGroups.0.DBParameterGroupName \
    DBSubnetGroupName=DBSubnetGroup.DBSubnetGroupName DBSubnetGroupName=DBSubnetGroup \
    EnableCloudwatchLogsExports=EnabledCloudwatchLogsExports EnableHttpEndpoint=HttpEndpointEnabled \
    EnableIAMDatabaseAuthentication=IAMDatabaseAuthenticationEnabled \
    EnablePerformanceInsights=PerformanceInsightsEnabled EventCategories=EventCategoriesList \
    Family=DBParameterGroupFamily OptionGroupName=OptionGroupMemberships.0.OptionGroupName \
    OptionConfigurations=Options Port=Endpoint.Port SourceIds=SourceIdsList \
    SubnetIds=Subnets.*.SubnetIdentifier SubscriptionName=CustSubscriptionId \
    VPCSecurityGroups=VpcSecurityGroups.*.VpcSecurityGroupId \
    VpcSecurityGroupIds=VpcSecurityGroups.*.VpcSecurityGroupId";

fn at(value: &Value, path: &str) -> Value {
    match path.split_once(".*.") {
        Some((list, member)) => value[list]
            .as_array()
            .map(|items| items.iter().map(|it| it[member].clone()).collect::<Value>())
            .into(),
        None => value.pointer(&format!("/{}", path.replace('.', "/"))).cloned().unwrap_or_default(),
    }
}

struct Account<'a> {
    rds: Rds,
    corpus: &'a [Value],
}

impl Account<'_> {
    fn call(&mut self, action: &str, input: Value) -> Value {
        let reply = Request::new(action, input).and_then(|it| self.rds.call("us-east-1", &it));
        self.rds.finish_transitions();
        (*reply.unwrap_or_else(|refusal| panic!("{action}: {refusal}"))).clone()
    }

    /// Makes the resource, after those that it names. Returns the member that names it.
    fn create(&mut self, pair: &Value, name: Option<&Value>) -> Value {
        let (kind, live) = (kind_of(pair), &pair["live"]);
        let mut input = pair["declared"].as_object().unwrap().clone();
        let id = [format!("{kind}Identifier"), format!("{kind}Name"), "SubscriptionName".into()];
        let id = id.iter().find(|id| live.get(id).is_some()).unwrap();
        input.entry(id).or_insert(name.unwrap_or(&live[id]).clone());
        self.create_what_it_names(pair);

        let [parameters, options] =
            ["Parameters", "OptionConfigurations"].map(|it| input.remove(it));
        let is_replica = input.contains_key("SourceDBInstanceIdentifier");
        let action = format!("Create{kind}{}", if is_replica { "ReadReplica" } else { "" });
        let input = as_request(input, live);
        let named = json!({id: input[id]});
        self.call(&action, input);

        let mut change = named.clone();
        if let Some(Value::Object(parameters)) = parameters {
            let entry = |(name, value)| json!({"ParameterName": name, "ParameterValue": value, "ApplyMethod": "pending-reboot"});
            change["Parameters"] = parameters.iter().map(entry).collect();
        } else if let Some(options) = options.filter(|options| *options != json!([])) {
            change["OptionsToInclude"] = options;
        } else {
            return named;
        }
        self.call(&format!("Modify{kind}"), change);
        named
    }

    /// A cluster or a source comes from the same stack in the corpus. A group is an empty stand-in.
    fn create_what_it_names(&mut self, pair: &Value) {
        let (kind, declared, live) = (kind_of(pair), &pair["declared"], &pair["live"]);
        if !["DBInstance", "DBCluster"].contains(&kind) {
            return;
        }
        for (member, of) in
            [("DBClusterIdentifier", "DBCluster"), ("SourceDBInstanceIdentifier", "DBInstance")]
        {
            let Some(name) = declared.get(member) else { continue };
            let stem = |name: &Value| name.as_str().unwrap().rsplit_once('-').unwrap().0.to_owned();
            let is_it = |it: &&Value| {
                kind_of(it) == of && stem(&it["live"][format!("{of}Identifier")]) == stem(name)
            };
            self.create(self.corpus.iter().find(is_it).unwrap(), Some(name));
        }
        let engine = json!({"Engine": live["Engine"], "EngineVersion": live["EngineVersion"]});
        for of in ["DBParameterGroup", "DBClusterParameterGroup", "DBSubnetGroup"] {
            let member = format!("{of}Name");
            let Some(name) = declared[&member].as_str().filter(|it| !it.starts_with("default."))
            else {
                continue;
            };
            let mut input = match of {
                "DBSubnetGroup" => {
                    json!({"DBSubnetGroupDescription": "-", "SubnetIds": ["subnet-1", "subnet-2"]})
                }
                _ => {
                    let version = &self.call("DescribeDBEngineVersions", engine.clone())["DBEngineVersions"]
                        [0];
                    json!({"Description": "-", "DBParameterGroupFamily": version["DBParameterGroupFamily"]})
                }
            };
            input[member] = name.into();
            self.call(&format!("Create{of}"), input);
        }
    }

    fn describe(&mut self, kind: &str, named: Value) -> Value {
        let plural = format!("{kind}s").replace("Proxys", "Proxies");
        let listing = self.call(&format!("Describe{plural}"), named.clone());
        let mut shown = listing.as_object().unwrap().values().next().unwrap()[0].clone();
        let tags = json!({"ResourceName": shown[format!("{kind}Arn")]});
        shown["Tags"] = self.call("ListTagsForResource", tags)["TagList"].take();
        if let Some(of) = kind.strip_suffix("Group").filter(|of| of.ends_with("Parameter")) {
            let mut input = named;
            input["Source"] = "user".into();
            let entries = self.call(&format!("Describe{of}s"), input)["Parameters"].take();
            let entry = |it: &Value| {
                (it["ParameterName"].as_str().unwrap().to_owned(), it["ParameterValue"].clone())
            };
            shown["Parameters"] = entries.as_array().unwrap().iter().map(entry).collect();
        }
        shown
    }
}

fn kind_of(pair: &Value) -> &str {
    pair["resourceType"].as_str().unwrap().trim_start_matches("AWS::RDS::")
}

fn as_request(declared: Map<String, Value>, live: &Value) -> Value {
    let member = |(name, value): (String, Value)| {
        Some(match &*name {
            "DeleteAutomatedBackups" => return None,
            "VPCSecurityGroups" => ("VpcSecurityGroupIds".to_owned(), value),
            "Family" => ("DBParameterGroupFamily".to_owned(), value),
            "MasterUserPassword" => (name, "not-recorded".into()),
            "MasterUsername" if value.as_str()?.contains("unresolved") => {
                (name, live["MasterUsername"].clone())
            }
            "AllocatedStorage" => {
                (name, value.as_str().map_or(value.clone(), |it| it.parse().unwrap()))
            }
            _ => (name, value),
        })
    };
    declared.into_iter().filter_map(member).collect()
}

/// What Cloud Control makes of the description for one property.
fn property(name: &str, live: &Value, shown: &Value) -> Value {
    let paths =
        READ_AS.split_whitespace().filter_map(|it| it.strip_prefix(name)?.strip_prefix('='));
    let found = paths.chain([name]).map(|path| at(shown, path)).find(|value| !value.is_null());
    match (name, found) {
        ("Endpoint", Some(Value::String(address))) => {
            json!({"Address": address, "Port": shown["Port"]})
        }
        ("ReadEndpoint", _) => json!({"Address": shown["ReaderEndpoint"]}),
        ("ManageMasterUserPassword", _) => shown.get("MasterUserSecret").is_some().into(),
        ("EnableLocalWriteForwarding", _) => {
            (shown["LocalWriteForwardingStatus"] == "enabled").into()
        }
        ("ServerlessV2ScalingConfiguration", Some(found)) => {
            found.to_string().replace(".0", "").parse().unwrap()
        }
        (_, Some(found)) => found,
        ("StorageType", None) if shown.get("DBClusterMembers").is_some() => "aurora".into(),
        // It writes an empty list or structure where the API has nothing.
        (_, None) if *live == json!([]) || *live == json!({}) => live.clone(),
        (_, None) => Value::Null,
    }
}

pub fn all(folder: &Path) -> Score {
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|it| it == "json"));
    files.sort();
    let corpus: Vec<Value> =
        files.iter().map(|it| std::fs::read_to_string(it).unwrap().parse().unwrap()).collect();

    let mut score = Score::default();
    for pair in &corpus {
        let mut account = Account { rds: Rds::new(0), corpus: &corpus };
        let named = account.create(pair, None);
        let replicates_it = |it: &&Value| {
            let source = &it["declared"]["SourceDBInstanceIdentifier"];
            source.is_string() && *source == named["DBInstanceIdentifier"]
        };
        for replica in corpus.iter().filter(replicates_it) {
            let mut input = replica["declared"].clone();
            input["DBInstanceIdentifier"] = replica["live"]["DBInstanceIdentifier"].clone();
            account.call("CreateDBInstanceReadReplica", input);
        }
        let (shown, mut live) = (account.describe(kind_of(pair), named), pair["live"].clone());
        if let Some(tags) = live.get_mut("Tags").and_then(Value::as_array_mut) {
            tags.retain(|tag| !tag["Key"].as_str().unwrap().starts_with("aws:cloudformation:"));
        }
        let properties = live.as_object().unwrap().iter();
        let read = properties.map(|(name, live)| (name, property(name, live, &shown))).collect();
        score.add(Score::of(kind_of(pair), &live, &read));
    }
    score
}
