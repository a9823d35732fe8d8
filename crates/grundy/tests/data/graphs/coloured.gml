graph [
  multigraph 1
  node [
    id 0
    label "0"
  ]
  node [
    id 1
    label "1"
  ]
  node [
    id 2
    label "2"
  ]
  edge [
    source 0
    target 1
    key 0
  ]
  edge [
    source 1
    target 2
    key 0
    color "blue"
  ]
  edge [
    source 1
    target 2
    key 1
    color "red"
  ]
  edge [
    source 2
    target 2
    key 0
  ]
]
